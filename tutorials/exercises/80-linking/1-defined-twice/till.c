#include "till.h"

void sell(void) {
    sales++;
}
