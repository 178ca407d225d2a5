#include <stdio.h>

int main(void) {
    static void *const handlers[] = {&&add, &&twice, &&again, &&stop};
    static const unsigned char program[] = {0, 1, 0, 2, 3};
    const unsigned char *next = program;
    long total = 0;
    int rounds = 5;
    goto add;
add:
    total += rounds;
    goto *handlers[*next++];
twice:
    total *= 2;
    goto *handlers[*next++];
again:
    if (--rounds) next = program;
    goto *handlers[*next++];
stop:
    printf("%ld\n", total);
}
// stdout: 547
