#include <stdio.h>

int change(int paid, int price, int count);

int main(void) {
    printf("%d %d\n", change(1000, 350, 2), change(50, 25, 3));
    return 0;
}
