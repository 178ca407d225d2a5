#include "till.h"

int sales = 0;

void sell(void) {
    sales++;
}
