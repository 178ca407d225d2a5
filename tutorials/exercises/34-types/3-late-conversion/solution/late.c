#include <stdio.h>

double average(int sum, int count) {
    return (double)sum / count;
}

unsigned long bytes_in(unsigned gibibytes) {
    return (unsigned long)gibibytes * 1024 * 1024 * 1024;
}

int main(void) {
    printf("%.1f\n", average(7, 2));
    printf("%lu\n", bytes_in(5));
    return 0;
}
