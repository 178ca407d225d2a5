#include "half.h"
#include <cstdio>

int main() { std::printf("%d %g\n", half(7), half(7.0)); }
