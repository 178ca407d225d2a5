#include <stdio.h>

#define SWAP(a, b) do { \
    int kept = a;       \
    a = b;              \
    b = kept;           \
} while (0)

int main(void) {
    int x = 1, y = 2;
    SWAP(x, y);
    printf("%d %d\n", x, y);
    return 0;
}
