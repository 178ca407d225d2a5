#include "drinks.h"
#include <cstdio>

int main() { std::printf("%d %d\n", bill(Latte(), 2), bill(Drink(), 1)); }
