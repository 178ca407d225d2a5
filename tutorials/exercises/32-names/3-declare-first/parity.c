#include <stdio.h>

static _Bool is_even(unsigned n) {
    return n == 0 || is_odd(n - 1);
}

static _Bool is_odd(unsigned n) {
    return n != 0 && is_even(n - 1);
}

int main(void) {
    printf("%d %d\n", is_even(10), is_odd(10));
    return 0;
}
