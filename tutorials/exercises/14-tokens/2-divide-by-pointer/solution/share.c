#include <stdio.h>

int share(int total, const int *guests) {
    return total/ *guests; /* rounded down */;
}

int main(void) {
    int guests = 4;
    printf("%d\n", share(1080, &guests));
    return 0;
}
