#include <unordered_set>
struct Point { int x, y; };
int main() {
    std::unordered_set<Point> seen; // error: `Point` has no hash
    seen.insert({1, 2}); // error: no `operator==` takes
}
// advice: std::hash<Point>
