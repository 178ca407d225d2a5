#include <stdio.h>

int price_of_tea(void);

int discount(void) { return 50; }

int main(void) {
    printf("%d\n", price_of_tea());
    return 0;
}
