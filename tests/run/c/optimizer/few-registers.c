// flags: --registers=3
#include <stdio.h>

__attribute__((noinline)) static unsigned mix(unsigned x) { return x * 2654435761u >> 7; }

int main(void) {
    unsigned a = 1, b = 2, c = 3, d = 4, e = 5;
    double x = 0.5, y = 1.5;
    for (unsigned i = 0; i < 1000; i++) {
        unsigned first = a;
        a = b, b = c, c = d, d = e, e = first + i;
        switch (e % 7) {
        case 0: a += mix(b); break;
        case 1: b ^= c << (d & 7); break;
        case 2: c += d / (e | 1); break;
        case 3: x += y, y = x / 4; break;
        case 4: while (d > 1000) d /= 3; break;
        }
    }
    printf("%u %u %u %u %u %g\n", a, b, c, d, e, x / y);
}
// stdout: 3908 5693 894478174 26894307 2593701645 4
