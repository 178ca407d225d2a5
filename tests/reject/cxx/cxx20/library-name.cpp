#include <utility>
void order(int (&all)[3]) { std::ranges::sort(all); } // error: `std::ranges` is C++20, which is not supported
