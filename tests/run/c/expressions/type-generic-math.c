// flags: -lm
#include <assert.h>
#include <tgmath.h>
#define IS(x, type) _Static_assert(_Generic((x), type: 1, default: 0), #x)
IS(sqrt(1.0f), float); IS(sqrt(1), double); IS(pow(1.0f, 1.0L), long double); IS(sqrt(1.0f * I), float complex);
IS(fabs(1.0 * I), double); IS(creal(1.0f), float); IS(ldexp(1.0f, 1), float); IS(lround(1.0L), long);
int main(void) { assert(fabs(3 + 4.0 * I) == 5 && cimag(sqrt(-4 + 0.0 * I)) == 2 && floor(2.5f) == 2); }
