// Each loop must do what its twin with a `volatile` counter does, for every length and every distance between the arrays.
#include <string.h>

#define TWINS(name, T, step) \
    __attribute__((noinline)) T name(T *a, T *b, int n) { T sum = 1; for (int i = 0; i < n; i++) step; return sum; } \
    T slow_##name(T *a, T *b, int n) { T sum = 1; for (volatile int i = 0; i < n; i++) step; return sum; } \
    int differs_##name(void) { \
        for (int n = 0; n < 40; n++) \
            for (int distance = -18; distance <= 18; distance++) { \
                T x[100], y[100]; \
                for (int i = 0; i < 100; i++) x[i] = y[i] = (T)(i * 37 % 101); \
                if (name(x + 20, x + 20 + distance, n) != slow_##name(y + 20, y + 20 + distance, n)) return 1; \
                if (memcmp(x, y, sizeof x)) return 1; \
            } \
        return 0; \
    }

TWINS(bytes, unsigned char, a[i] += b[i] ^ i)
TWINS(shorts, short, a[i] = b[i] * 3 - a[i])
TWINS(words, unsigned, sum += a[i] = b[i] * b[i] + (a[i] >> 3))
TWINS(longs, unsigned long, sum ^= a[i] = b[i] << 33 | i)
TWINS(floats, float, a[i] = a[i] < b[i] ? a[i] : b[i])
TWINS(doubles, double, a[i] = a[i] / 4 + *b)

int main(void) {
    return differs_bytes() | differs_shorts() << 1 | differs_words() << 2 | differs_longs() << 3
        | differs_floats() << 4 | differs_doubles() << 5;
}
