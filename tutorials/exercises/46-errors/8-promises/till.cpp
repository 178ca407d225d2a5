#include "till.h"

void open() {}

int tax(double price) { return price / 2; }

template <class T> T twice(T value) { return 2 * value; }
