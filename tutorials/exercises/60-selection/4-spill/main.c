#include <stdio.h>

int dot(int a, int b, int c, int d);

int main(void) {
    printf("%d %d\n", dot(1, 2, 3, 4), dot(-5, 0, 7, 11));
    return 0;
}
