#include <stdio.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

static int calls;

static int next(void) {
    calls++;
    return calls * 10;
}

int main(void) {
    int larger = MAX(next(), 0);
    printf("%d\n%d\n", larger, calls);
    return 0;
}
