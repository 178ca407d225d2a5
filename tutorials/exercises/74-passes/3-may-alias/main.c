#include <stdio.h>

void raise_all(int *prices, int length, const int *extra);

int main(void) {
    int prices[] = {200, 350}, extra = 5;
    raise_all(prices, 2, &extra);
    printf("%d %d\n", prices[0], prices[1]);
}
