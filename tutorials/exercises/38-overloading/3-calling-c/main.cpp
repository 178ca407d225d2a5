#include "tax.h"
#include <cstdio>

int main() { std::printf("%d\n", with_tax(300)); }
