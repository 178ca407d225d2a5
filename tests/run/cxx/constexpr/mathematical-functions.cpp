#include <cmath>

constexpr double pi = std::acos(-1.0);
static_assert(pi == 3.141592653589793 && std::atan2(1.0f, 0.0f) == float(pi / 2));

const int levels = std::log2(1000) + 1, cells = std::pow(2, levels);
char table[cells];
static_assert(sizeof table == 1024);

int main() { return std::log(-1.0) == std::log(-1.0); }
