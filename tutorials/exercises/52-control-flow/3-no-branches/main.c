#include <limits.h>
#include <stdio.h>

int sign(int n);

int main(void) {
    printf("%d %d %d %d %d\n", sign(INT_MIN), sign(-7), sign(0), sign(1), sign(INT_MAX));
    return 0;
}
