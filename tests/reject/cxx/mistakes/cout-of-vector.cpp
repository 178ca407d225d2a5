#include <iostream>
#include <vector>
int main() {
    std::vector<int> marks{1, 2, 3};
    std::cout << marks; // error: no `operator<<` takes
}
// advice: one element at a time
