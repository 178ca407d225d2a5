#include <iostream>
int main() {
    int age;
    std::cin << age; // error: no `operator<<` takes
}
// advice: read with `>>`
