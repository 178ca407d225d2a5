#include <string>
std::string label(std::string name, int n) {
    return name + n; // error: no `operator+` takes
}
// advice: std::to_string
