#include <stdio.h>

int seat(int n);
void take(int n);

int main(void) {
    take(999999);
    printf("%d %d %d\n", seat(0), seat(1), seat(999999));
    return 0;
}
