#include <math.h>
#include <stdio.h>

int main(int count, char **words) {
    printf("%.0f\n", cbrt(count * 27.0));
    return 0;
}
