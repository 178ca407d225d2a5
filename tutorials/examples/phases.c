#include <stdio.h>

#define SQUARE(x) \
    ((x) * (x))

int main(void) {
    printf("café " "%d\n", SQUARE(7)); // 49
}
