#include <stdio.h>

int price(char size);

int main(void) {
    printf("%d\n", 2 * price('L'));
}
