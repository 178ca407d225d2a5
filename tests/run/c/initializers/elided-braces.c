#include <assert.h>
#include <string.h>
struct item { char name[4]; int pair[2]; union { short s; long l; }; int : 3; int last; };
int main(void) {
    struct item items[] = {"ab", 1, 2, 3, 4, {"cd", {5}, .last = 6}, [3].pair[1] = 7, 8, 9};
    assert(sizeof items / sizeof *items == 4 && !strcmp(items[0].name, "ab") && items[0].s == 3 && items[0].last == 4);
    assert(items[1].pair[1] == 0 && items[1].last == 6 && items[2].last == 0 && items[3].s == 8 && items[3].last == 9);
    struct item copies[] = {items[1], 'x'};
    char braced[] = {"abc"}, rows[][3] = {"ab", {"cd"}, 'e'};
    int scalar = {{4}};
    assert(copies[0].last == 6 && copies[1].name[0] == 'x' && sizeof braced == 4 && sizeof rows == 9 && scalar == 4);
}
