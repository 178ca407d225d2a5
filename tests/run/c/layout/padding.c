// Each member is aligned, and a record's size is a multiple of its strictest member's alignment.
#include <stddef.h>
#define LAID_OUT(type, size, align) _Static_assert(sizeof(type) == size && _Alignof(type) == align, #type)

struct loose { char a; double b; short c; };
LAID_OUT(struct loose, 24, 8);
struct wide { char a; long double b; __int128 c; };
LAID_OUT(struct wide, 48, 16);
union either { char text[5]; int number; };
LAID_OUT(union either, 8, 4);
struct flexible { char count; long items[]; };
LAID_OUT(struct flexible, 8, 8);
struct nested { char a; struct { short b; union { char c; int d; }; }; float _Complex e; };
LAID_OUT(struct nested, 20, 4);
struct atomic { char a; _Atomic struct { char bytes[8]; } b; };
LAID_OUT(struct atomic, 16, 8);
struct empty {};
LAID_OUT(struct empty, 0, 1);

int main(void) {
    struct nested nested;
    return (char *)&nested.d - (char *)&nested != 8 || offsetof(struct loose, c) != 16;
}
