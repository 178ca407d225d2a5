#include <stdio.h>
#define SHOW(e) printf("%s => %d\n", #e, e)

int main(void) {
    SHOW(1 << 2 + 3);
    SHOW(6 & 2 == 2);
    SHOW(1 | 6 ^ 3 & 5);
    SHOW(3 > 2 > 1);
    SHOW(1 <= 2 != 4 >= 5);
    SHOW(256 >> 2 >> 1 < 33);
}
