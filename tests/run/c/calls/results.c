// flags: -lm
#include <assert.h>
#include <complex.h>
#include <stdlib.h>

struct three { char a, b, c; };
struct extended { long double x; };
struct empty {};

static struct three three(void) { return (struct three){1, 2, 3}; }
static struct extended extended(long double x) { return (struct extended){x * 2}; }
static struct empty nothing(struct empty e, int *out, int value) { *out = value; return e; }
static __int128 wide(__int128 x) { return x << 64 | 5; }

int main(void) {
    volatile long seventeen = 17;
    ldiv_t quotient = ldiv(seventeen, 5);
    assert(quotient.quot == 3 && quotient.rem == 2);
    assert(div(seventeen, 4).rem == 1);

    volatile double minus_four = -4;
    assert(csqrtf(minus_four) == 2 * I && csqrt(minus_four) == 2 * I && csqrtl(minus_four) == 2 * I);

    assert(three().c == 3);
    assert(wide(3) >> 64 == 3);
    int out;
    nothing((struct empty){}, &out, 9);
    assert(out == 9);

    // The x87 has room for eight values, so results that nobody wants must be popped too.
    for (int i = 0; i < 20; i++) extended(i);
    assert(extended(1.25L).x == 2.5L);
}
