#include "sell.h"
#include <stdio.h>

int main(void) {
    int stock = 5, sold = 0;
    for (int order = 2; order <= 4; order++)
        if (order <= stock)
            SELL(order);
        else
            puts("sold out");
    printf("%d %d\n", stock, sold);
    return 0;
}
