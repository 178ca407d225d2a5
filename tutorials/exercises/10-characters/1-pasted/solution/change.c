#include <stdio.h>

int main(void) {
    int paid = 500, price = 350;
    printf("%d\n", paid - price);
    return 0;
}
