#include <assert.h>

static int ranges(unsigned x) {
    switch (x) {
    case 1 ... 9: return 1;
    default: return 0;
    case 0x7ffffff0 ... 0x80000010: return 2;
    case -1u: return 3;
    }
}

static int wide(__int128 x) {
    switch (x) {
    case -5 ... 5: return 1;
    case (__int128)1 << 64: return 2;
    }
    return 0;
}

static int into_loop(int n) {
    int steps = 0, rounds = (n + 2) / 3;
    switch (n % 3) {
        do {
        case 0: steps++;
        case 2: steps++;
        case 1: steps++;
        } while (--rounds);
    }
    return steps;
}

int main(void) {
    assert(ranges(0) == 0 && ranges(9) == 1 && ranges(0x7fffffff) == 2 && ranges(0x80000010) == 2 && ranges(-1) == 3);
    assert(wide(-5) == 1 && wide((__int128)1 << 64) == 2 && wide((__int128)1 << 65) == 0);
    for (int n = 1; n < 8; n++) assert(into_loop(n) == n);
}
