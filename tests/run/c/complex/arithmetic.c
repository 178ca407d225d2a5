// flags: -lm
#include <assert.h>
#include <complex.h>
#include <math.h>

#define CHECK(type)                                                                                                    \
    do {                                                                                                               \
        _Complex type a = 1 + 2 * I, b = 3 + 4 * I;                                                                    \
        assert(a + b == 4 + 6 * I && a - b == -2 - 2 * I && a * b == -5 + 10 * I && a != b);                           \
        assert(a * 2 == 2 + 4 * I && 5 - a == 4 - 2 * I && (a + a) / 2 == a && -a == -1 - 2 * I && ~a == 1 - 2 * I);   \
        assert(a * (1 + I) / (1 + I) == a);                                                                            \
        a *= b, a++, __imag__ a -= 3;                                                                                  \
        assert(__real__ a == -4 && __imag__ a == 7);                                                                   \
    } while (0)

int main(void) {
    CHECK(float);
    CHECK(double);
    CHECK(long double);
    CHECK(_Float128);
    CHECK(int);

    _Complex int whole = 6 + 8i, divisor = 2;
    assert(whole / divisor == 3 + 4i && whole * whole == -28 + 96i);
    _Complex short small = 1000 + 3000i, small_divisor = 500;
    assert(small / small_divisor == 2 + 6i);

    // C17 G.5.1: a real factor has no imaginary zero to multiply the infinity by.
    double complex infinite = CMPLX(INFINITY, 1);
    assert(cimag(infinite * 2.0) == 2);
    double complex half_lost = CMPLX(INFINITY, NAN), unit = I;
    assert(isinf(cimag(half_lost * unit)));
}
