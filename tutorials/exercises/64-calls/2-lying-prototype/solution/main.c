#include <stdio.h>

double half(double amount);

int main(void) {
    double result = half(9);
    printf("%.1f\n", result);
    return 0;
}
