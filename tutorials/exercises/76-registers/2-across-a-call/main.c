#include <stdio.h>

int bill(int coffee, int cake, int tip);

void ring_bell(void) {
    puts("ding");
}

int main(void) {
    printf("%d\n", bill(350, 400, 75));
}
