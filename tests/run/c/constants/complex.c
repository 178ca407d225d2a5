// Complex constants, with the infinities of annex G.
#include <assert.h>
#include <complex.h>
#include <math.h>

double complex product = (1 + 2 * I) * (3 - I), quotient = (5 + 5 * I) / (3 - I), conjugate = ~(1.0 + I);
long double complex large = (1e4000L + 1e4000L * I) / (1e4000L * I);
float complex scaled = 2 * CMPLXF(INFINITY, 1), infinite = CMPLXF(INFINITY, INFINITY) * CMPLXF(0, 1);
_Complex int gaussian = (2 + 3i) * (2 - 1i);
double real_part = 4.0 + 9.0 * I;
int equal = 2.0 + 0.0 * I == 2, is_true = (_Bool)I;

int main(void) {
    assert(product == CMPLX(5, 5) && quotient == CMPLX(1, 2) && conjugate == CMPLX(1, -1));
    assert(large == CMPLXL(1, -1));
    assert(scaled == CMPLXF(INFINITY, 2) && isinf(__real__ infinite));
    assert(__real__ gaussian == 7 && __imag__ gaussian == 4);
    assert(real_part == 4 && equal && is_true);
}
