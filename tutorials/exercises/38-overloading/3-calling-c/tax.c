#include "tax.h"

int with_tax(int cents) { return cents + cents / 10; }
