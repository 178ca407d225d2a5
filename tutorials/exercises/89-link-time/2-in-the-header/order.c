#include <stdio.h>
#include "menu.h"

int main(void) {
    printf("%d %d\n", 2 * price('L'), price('S'));
}
