#include <stdio.h>

int triple(int n);

int main(void) {
    register int total = 100;
    int more = triple(2);
    printf("%d\n", total + more);
    return 0;
}
