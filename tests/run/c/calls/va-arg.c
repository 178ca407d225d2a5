#include <assert.h>
#include <stdarg.h>

struct mixed { double d; int i; };
struct floats { float f[4]; };
struct big { long words[3]; };
struct aligned { _Alignas(32) int i; };

// The first rounds come from registers, and the later ones from the stack.
static void read_rounds(int rounds, ...) {
    va_list list;
    va_start(list, rounds);
    for (int i = 0; i < rounds; i++) {
        struct mixed mixed = va_arg(list, struct mixed);
        assert(mixed.d == i + 0.5 && mixed.i == i);
        assert(va_arg(list, __int128) == ((__int128)i << 64) + 1);
        assert(va_arg(list, struct floats).f[3] == i);
        assert(va_arg(list, struct big).words[2] == i);
        assert(va_arg(list, long double) == i + 0.25L);
        assert(va_arg(list, struct aligned).i == i);
        assert(va_arg(list, _Float128) == i);
        assert(__imag__ va_arg(list, _Complex double) == i);
        assert(va_arg(list, int) == -i);
    }
    va_end(list);
}

#define ROUND(i)                                                                                                       \
    (struct mixed){i + 0.5, i}, ((__int128)i << 64) + 1, (struct floats){{0, 0, 0, i}}, (struct big){{0, 0, i}},       \
        i + 0.25L, (struct aligned){i}, (_Float128)i, __builtin_complex(9.0, (double)i), -i

int main(void) { read_rounds(4, ROUND(0), ROUND(1), ROUND(2), ROUND(3)); }
