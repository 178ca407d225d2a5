#include <stdio.h>
#include "point.h"
#include "line.h"

int main(void) {
    struct line line = {{1, 2}, {4, 6}};
    printf("%d\n", line.to.x - line.from.x);
    return 0;
}
