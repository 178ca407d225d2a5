#include <vector>
int count(const std::vector<int> &marks) {
    int n = 0;
    for (int i = 0; i < marks.size; i++) n++; // error: can only be called
    return n;
}
// advice: add `()`
