// Bit-fields fill units of their type from the lowest bit, and move on rather than straddle two.
#include <stdio.h>

#define SHOW(object) show(&object, sizeof object, __alignof__(object))
static void show(const void *object, int size, int align) {
    for (int index = 0; index < size; index++)
        printf("%02x ", ((const unsigned char *)object)[index]);
    printf("/ %d\n", align);
}

struct { char tag; unsigned low : 3, high : 7; } shares_a_unit = {1, 0, 127};
struct { short a : 9, b : 9; } moves_on = {-1, -1};
struct { char a : 1; int : 0; char b : 1; } closed = {-1, -1};
struct { char a; long : 4; char b : 4; } unnamed_does_not_align = {1, -1};
struct __attribute__((packed)) { char a : 7; long b : 64; } packed = {0, -1};
union { char a : 3; int b : 17; } overlaid = {.b = -1};

int main(void) {
    SHOW(shares_a_unit);          // stdout: 01 f8 03 00 / 4
    SHOW(moves_on);               // stdout: ff 01 ff 01 / 2
    SHOW(closed);                 // stdout: 01 00 00 00 01 / 1
    SHOW(unnamed_does_not_align); // stdout: 01 f0 / 1
    SHOW(packed);                 // stdout: 80 ff ff ff ff ff ff ff 7f / 1
    SHOW(overlaid);               // stdout: ff ff 01 00 / 4
}
