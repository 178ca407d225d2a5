#include <complex.h>
#include <math.h>
int main(void) {
    volatile double x = -2;
    double complex z = CMPLX(x, 3);
    return fabs(x) + fabsf(x) + copysign(1, x) + creal(z) + cimag(conj(z)) != -2;
}
