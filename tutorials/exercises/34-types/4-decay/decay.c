#include <stdio.h>

void measure(int prices[10]) {
    printf("%zu\n", sizeof prices);
}

int main(void) {
    int prices[10];
    printf("%zu\n", sizeof prices);
    printf("%zu\n", sizeof(prices + 0));
    measure(prices);
    return 0;
}
