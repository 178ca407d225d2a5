#include <stdio.h>

int main(void) {
    puts("d\xc3\xa9caf");
    return 0;
}
