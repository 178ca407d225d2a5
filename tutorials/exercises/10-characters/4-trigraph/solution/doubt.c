#include <stdio.h>

int main(void) {
    puts("Really?\?!");
    return 0;
}
