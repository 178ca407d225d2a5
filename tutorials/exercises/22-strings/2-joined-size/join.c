#include <stdio.h>

int main(void) {
    printf("%zu\n", sizeof("ab" "cd"));
    printf("%zu\n", sizeof("\x4" "1"));
    printf("%zu\n", sizeof("é" L"!"));
    return 0;
}
