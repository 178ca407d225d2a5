#include <stdio.h>

int price_of_tea(void);

int main(void) {
    printf("%d\n", price_of_tea());
    return 0;
}
