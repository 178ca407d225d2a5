#include <stdio.h>

int main(void) {
    puts("crème brûlée");
    return 0;
}
