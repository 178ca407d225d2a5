#include <cstdio>

#include "till.h"

int main() {
    Till till;
    till.open();
    till.sum += twice(tax(6));
    std::printf("%d\n", till.sum);
}
