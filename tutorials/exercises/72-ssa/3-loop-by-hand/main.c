#include <stdio.h>

int pyramid(int rows);

int main(void) {
    printf("%d %d %d %d\n", pyramid(0), pyramid(1), pyramid(4), pyramid(100));
}
