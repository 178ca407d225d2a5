#include <string>
int main() {
    std::string greeting = "Hello, " + "world"; // error: `+` cannot be applied to `const char *` and `const char *`
}
// advice: std::string(a) + b
