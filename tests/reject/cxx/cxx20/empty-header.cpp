#include <span>
std::span<int> all; // error: `std::span` is C++20, which is not supported
