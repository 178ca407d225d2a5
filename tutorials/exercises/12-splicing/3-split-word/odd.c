#include <stdio.h>

int main(void) {
    printf("%d\n", 1\
2 + 3);
    printf("%zu\n", sizeof "ab\
    cd");
    printf("%d\n", __LINE__);
    return 0;
}
