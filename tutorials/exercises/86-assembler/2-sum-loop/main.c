#include <stdio.h>

int sum(const int *numbers, long count);

int main(void) {
    int numbers[] = {4, 30, 200, 1000};
    printf("%d %d %d\n", sum(numbers, 4), sum(numbers, 2), sum(numbers, 0));
    return 0;
}
