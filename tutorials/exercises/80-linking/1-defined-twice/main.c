#include "till.h"
#include <stdio.h>

int main(void) {
    sell();
    sell();
    printf("%d\n", sales);
    return 0;
}
