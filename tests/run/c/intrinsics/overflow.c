#include <assert.h>
#include <limits.h>

typedef unsigned __int128 u128;

#define CHECK(op, A, a, B, b, Result, wrapped, overflows)                                                              \
    do {                                                                                                               \
        A x = a;                                                                                                       \
        B y = b;                                                                                                       \
        Result result;                                                                                                 \
        assert(__builtin_##op##_overflow(x, y, &result) == overflows && result == wrapped);                            \
    } while (0)

int main(void) {
    CHECK(add, int, INT_MAX, int, 1, int, INT_MIN, 1);
    CHECK(add, int, INT_MAX, int, 1, unsigned, 1u << 31, 0);
    CHECK(add, unsigned long, ULONG_MAX, int, -1, unsigned long, ULONG_MAX - 1, 0);
    CHECK(sub, unsigned, 1, unsigned, 2, unsigned long, ULONG_MAX, 1);
    CHECK(sub, unsigned, 1, unsigned, 2, signed char, -1, 0);
    CHECK(mul, unsigned long, ULONG_MAX, unsigned long, ULONG_MAX, long, 1, 1);
    CHECK(mul, long, LONG_MIN, int, -1, unsigned long, 1ul << 63, 0);
    CHECK(mul, u128, (u128)1 << 127, int, -1, __int128, (__int128)((u128)1 << 127), 0);
    CHECK(mul, u128, (u128)1 << 64, u128, (u128)1 << 64, u128, 0, 1);
    CHECK(mul, __int128, 0, int, -1, unsigned, 0, 0);
}
