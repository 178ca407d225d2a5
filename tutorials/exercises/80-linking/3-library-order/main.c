#include <stdio.h>

int with_tax(int cents);

int main(void) {
    printf("%d\n", with_tax(900));
    return 0;
}
