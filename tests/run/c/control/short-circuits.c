#include <assert.h>

static int calls;
static int count(int value) { return calls++, value; }

int main(void) {
    for (int bits = 0; bits < 8; bits++) {
        int a = bits & 1, b = bits & 2, c = bits & 4;
        calls = 0;
        assert((count(a) && count(b) || !count(c)) == (bits <= 3 || bits == 7));
        assert(calls == (a && !b ? 3 : 2));
    }
    calls = 0;
    assert((count(4) ?: count(5)) == 4 && (count(0) ?: 6) == 6 && calls == 2);

    double half = 0.5, nan = __builtin_nan(""), minus_zero = -0.0;
    __int128 high = (__int128)1 << 64;
    assert(half && nan && !minus_zero && high && !(int)half && !(long)high && !(nan < 1) && !(nan >= 1));
}
