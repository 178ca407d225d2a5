#include <stdio.h>

struct Flags { unsigned low : 3, high : 5; unsigned whole; };
int trace(int step) { return printf("%d", step), step; }

int main() {
    Flags flags{1, 2, 3};
    volatile Flags device{1, 2, 3};
    for (int which = 0; which < 3; which++) {
        (which == 0 ? flags.low : which == 1 ? flags.high : flags.whole) += 9;
    }
    printf("%u %u %u\n", flags.low, flags.high, flags.whole); // stdout: 2 11 12
    (trace(0) ? flags.low : flags.high) = trace(1);
    unsigned old = (flags.low ? flags.high : flags.low)++;
    printf(" %u %u\n", old, ++(flags.low ? flags.high : flags.low)); // stdout: 10 1 3
    const unsigned &copy = flags.low ? flags.high : flags.whole;
    flags.high = 0;
    unsigned read = ((void)0, flags.low ? device.high : device.low);
    printf("%u %u\n", copy, read); // stdout: 3 2
}
