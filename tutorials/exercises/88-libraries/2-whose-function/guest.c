#include <stdio.h>

int price_of_tea(void);

int base(void) { return 900; }
int milk(void) { return 90; }
int sugar(void) { return 9; }

int main(void) {
    printf("%d\n", price_of_tea());
    return 0;
}
