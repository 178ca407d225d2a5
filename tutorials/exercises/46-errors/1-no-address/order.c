#include <stdio.h>

int main(void) {
    int cups = 0;
    double price = 0;
    sscanf("3 2.5", "%d %f", cups, &price);
    printf("%.2f\n", cups * price);
}
