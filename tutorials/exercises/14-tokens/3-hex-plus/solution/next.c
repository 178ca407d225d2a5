#include <stdio.h>

int main(void) {
    printf("%d %d\n", 0xD+1, 0xE + 1);
    return 0;
}
