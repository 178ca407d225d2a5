#include <stdio.h>

int tax(int cents);
int tip(int cents);

int main(void) {
    printf("%d %d\n", tax(990), tip(990));
    return 0;
}
