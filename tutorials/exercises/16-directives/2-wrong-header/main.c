#include <config.h>
#include <stdio.h>
#include <units.h>

int main(void) {
    printf("version %d, in %s\n", VERSION, UNIT);
    return 0;
}
