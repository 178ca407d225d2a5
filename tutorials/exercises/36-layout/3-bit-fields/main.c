#include "date.h"
#include <stdio.h>

int main(void) {
    struct date last = {.day = 31, .month = 12, .year = 99};
    printf("%d/%d/%d in %zu bytes\n", last.day, last.month, last.year, sizeof last);
    return 0;
}
