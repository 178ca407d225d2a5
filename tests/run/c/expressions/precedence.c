// flags: -Wno-parentheses
#include <assert.h>
int main(void) {
    int a, b, list[] = {1, 2, 3}, *p = list;
    assert(2 + 3 * 4 == 14 && 20 - 5 - 3 == 12 && 1 << 2 + 1 == 8 && (1 | 6 & 3 ^ 1) == 3 && (3 > 2 > 1) == 0);
    assert((a = b = 2, a += b *= 3) == 8 && (0 ? 1 : 0 ? 2 : 3) == 3 && (0 ?: 5) == 5);
    assert(*p++ == 1 && ++*p == 3 && -1[p] == -3 && sizeof(int) * 2 == 8 && sizeof(char){0} == 1 && sizeof 1 + 1 == 5);
}
