#include <stdio.h>

int price(int cents, int is_member);

int main(void) {
    printf("%d %d %d\n", price(350, 1), price(350, 0), price(200, 1));
}
