#include <stdio.h>

int dozens(int eggs);

int main(void) {
    printf("%d %d %d %d\n", dozens(11), dozens(12), dozens(-25), dozens(2147483647));
    return 0;
}
