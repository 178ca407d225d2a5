#include "till.h"

void Till::open() {}

int tax(int price) { return price / 2; }
