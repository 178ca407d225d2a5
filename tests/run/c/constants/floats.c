// A static initializer is rounded at each step, in the format of its type.
#include <assert.h>
#include <float.h>
#include <math.h>

float third = 1.0f / 3;
double sum = 0.1 + 0.2, negative_zero = -0.0, smallest = 0x1p-1074, widest = 18446744073709551615u;
long double long_third = 1.0L / 3, beyond_double = DBL_MAX * 4.0L;
_Float128 quad_third = 1.0f128 / 3;
double infinite = 1.0 / 0.0, not_a_number = 0.0 / 0.0;
int unordered = NAN != NAN && !(NAN < 1) && !(NAN >= 1);
unsigned long truncated = 1e19;
float rounded_once = 1.00000005960464477539062500001f;

int main(void) {
    volatile int one = 1, two = 2, ten = 10;
    assert(third == (float)one / 3 && long_third == (long double)one / 3 && quad_third == (_Float128)one / 3);
    assert(sum == (double)one / ten + (double)two / ten && sum != 0.3);
    assert(negative_zero == 0 && signbit(negative_zero) && smallest > 0 && smallest / two == 0);
    assert(widest == 0x1p64 && beyond_double / 4 == DBL_MAX && truncated == 10000000000000000000u);
    assert(isinf(infinite) && isnan(not_a_number) && unordered);
    assert(rounded_once == 1 + FLT_EPSILON);
}
