// Each loop would take a hundred gigabytes of stack if its arrays were kept.
#include <assert.h>

enum { ROUNDS = 1000000 };
static volatile int length = 100000;

int main(void) {
    int rounds = 0;
    for (int i = 0; i < ROUNDS; i++) {
        volatile char array[length];
        array[0] = 1;
        if (i % 2) continue;
        rounds += array[0];
    }
    for (int i = 0; i < ROUNDS; i++) {
        do {
            volatile char array[length];
            array[0] = 0;
            break;
        } while (0);
        rounds += ({ volatile char array[length]; array[0] = 1; array[0]; });
    }
again:;
    volatile char array[length];
    array[0] = 1;
    if ((rounds += array[0]) < 3 * ROUNDS) goto again;
    assert(rounds == 3 * ROUNDS);
}
