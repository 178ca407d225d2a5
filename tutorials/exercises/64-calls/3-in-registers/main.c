#include "box.h"
#include <stdio.h>

long volume(struct box box);

int main(void) {
    printf("%ld\n", volume((struct box){.width = 1000000, .height = 999999, .depth = 999998}));
    return 0;
}
