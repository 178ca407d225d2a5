#include <stdio.h>

int is_even(int n) {
    return (n & 1) == 0;
}

int main(void) {
    for (int n = 1; n <= 4; n++)
        printf("%d ", is_even(n));
    printf("\n");
    return 0;
}
