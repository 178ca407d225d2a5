#include <assert.h>
#include <float.h>
#include <math.h>

#define CHECK(type, smallest, suffix)                                                                                  \
    do {                                                                                                               \
        type nan = NAN, low = -INFINITY, normal = smallest, tiny = normal / 2, zero = -0.0;                            \
        assert(fpclassify(nan) == FP_NAN && fpclassify(low) == FP_INFINITE && fpclassify(zero) == FP_ZERO);            \
        assert(fpclassify(normal) == FP_NORMAL && fpclassify(tiny) == FP_SUBNORMAL);                                   \
        assert(isnan(nan) && !isnan(low) && __builtin_isinf_sign(low) == -1 && __builtin_isinf_sign(-low) == 1);       \
        assert(isfinite(tiny) && !isfinite(nan) && !isinf(nan) && isnormal(normal) && !isnormal(tiny));                \
        assert(signbit(zero) && !signbit(tiny) && isunordered(nan, zero));                                             \
        assert(islessgreater(tiny, zero) && !islessgreater(nan, zero));                                                \
        assert(__builtin_copysign##suffix(normal, zero) == -normal && __builtin_fabs##suffix(low) == -low);            \
    } while (0)

int main(void) {
    CHECK(float, FLT_MIN, f);
    CHECK(double, DBL_MIN, );
    CHECK(long double, LDBL_MIN, l);
    CHECK(_Float128, LDBL_MIN, f128);
}
