// A later designator overrides an earlier one, even where that was an address or shares a byte.
#include <assert.h>
#include <string.h>

int a, b;
int *pointers[3] = {[0 ... 2] = &a, [1] = 0, [2] = &b};
union { int *pointer; char byte; } narrowed = {.pointer = &a, .byte = 7};
struct { unsigned low : 3, middle : 9, high : 4; } bits = {7, 511, 15, .middle = 2};
struct { char text[6]; int after; } label = {"hello", 9, .text = "hi"};
int rows[2][2] = {{1, 2}, {3, 4}, [0] = {5}, [1][1] = 6};

int main(void) {
    assert(pointers[0] == &a && pointers[1] == 0 && pointers[2] == &b);
    assert(narrowed.byte == 7);
    assert(bits.low == 7 && bits.middle == 2 && bits.high == 15);
    assert(memcmp(label.text, "hi\0\0\0", 6) == 0 && label.after == 9);
    assert(rows[0][0] == 5 && rows[0][1] == 0 && rows[1][0] == 3 && rows[1][1] == 6);
}
