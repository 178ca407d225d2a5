#include "square.h"
#include <stdio.h>

_Static_assert(SQUARE(7) == 49, "SQUARE works in constants");

int main(void) {
    printf("%d %d\n", SQUARE(1 + 2), 100 / SQUARE(5));
    return 0;
}
