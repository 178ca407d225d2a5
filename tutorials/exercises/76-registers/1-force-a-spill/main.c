#include <stdio.h>

int distance(const int *a, const int *b);

int main(void) {
    int a[] = {1, 2, 3, 4, 5, 6}, b[] = {2, 4, 6, 8, 10, 12};
    printf("%d %d\n", distance(a, a), distance(a, b));
}
