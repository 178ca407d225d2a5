#include <stdio.h>

int bill(const int *prices, int count) {
    int total;
    for (int i = 0; i < count; i++)
        total += prices[i];
    if (total = 0)
        puts("on the house");
    return total;
}

int main(void) {
    int prices[] = {3, 4, 5};
    printf("%d\n", bill(prices, 3));
}
