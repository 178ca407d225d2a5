// As in GCC, a bit-field that is wider than `int` computes at its own width.
#include <assert.h>
struct { unsigned long a : 40, b : 36; } s = {1UL << 39, 1};
int main(void) {
    assert(s.a + s.a == 0 && s.a << 1 == 0 && -s.b == (1UL << 36) - 1 && s.b - s.a == (1UL << 39) + 1);
    assert(s.a + 1UL * s.a == 1UL << 40 && s.b - 2L < 0 && s.a * 2.0 == 0x1p40 && (s.b - 2) >> 35 == 1);
    assert(((s.b ? s.a : s.b) + s.a) == 0 && (s.b = -1, s.b /= -1) == 1);
}
