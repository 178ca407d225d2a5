#include "price.h"
#include <algorithm>
#include <iostream>

int main() {
    cafe::Price prices[] = {{250}, {400}, {90}};
    std::sort(prices, prices + 3);
    std::cout << prices[0] << ' ' << prices[1] << ' ' << prices[2] << '\n';
}
