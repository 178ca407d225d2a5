#include <stdio.h>
#include <string.h>

int main(void) {
    printf("%zu\n", strlen("cafe"));
    printf("%zu\n", strlen("café"));
    printf("%zu\n", strlen("5 €"));
    return 0;
}
