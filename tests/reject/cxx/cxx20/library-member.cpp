#include <set>
bool has(std::set<int> all) { return all.contains(1); } // error: `contains` is C++20, which is not supported
