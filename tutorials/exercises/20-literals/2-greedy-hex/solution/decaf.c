#include <stdio.h>

int main(void) {
    puts("d\xc3\xa9" "caf");
    return 0;
}
