#include "price.h"
#include <cstdio>

struct Tea { int cents() const { return 250; } };
struct Cake { int cents() const { return 400; } };
struct Napkin {};

int main() { std::printf("%d %d %d %d\n", price(Tea()), price(Cake()), price(Napkin()), price('x')); }
