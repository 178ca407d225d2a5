#include <stdio.h>
#include "price.h"

#define SHOP "Café"

int main(void) {
    struct item order[] = {{'L', 350, 2}, {'S', 200, 1}};
    int cents = total(order, 2); /* tax included */
    printf(SHOP ": %d cents\n", cents);
    return 0;
}
