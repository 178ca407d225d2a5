#include <stdio.h>
#include "screen.h"

int main(void) {
    printf("%d\n", stock());
}
