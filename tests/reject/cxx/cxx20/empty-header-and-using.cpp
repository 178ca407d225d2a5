#include <span>
using namespace std; // error: `<span>` is C++20, which is not supported
