#include <map>
struct Point { int x, y; };
int main() {
    std::map<Point, int> visits;
    visits[{1, 2}] = 3; // error: no `operator<` takes
}
// advice: define `operator<`
