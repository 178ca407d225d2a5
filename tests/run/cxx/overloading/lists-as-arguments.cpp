#include <initializer_list>
struct Point { int x, y; };
struct Name { Name(const char *) {} Name(const char *, int) {} };
int f(int) { return 1; }
int f(std::initializer_list<long>) { return 2; }
int g(Point point) { return point.x + point.y; }
int g(Name) { return -1; }
int array(const int (&)[2]) { return 2; }
int array(const int (&)[3]) { return 3; }
int worst(std::initializer_list<int>) { return 1; }
int worst(std::initializer_list<double>) { return 2; }

int main() {
    if (f({1}) != 2 || f({}) != 2 || f(1) != 1) return 1;
    if (g({3, 4}) != 7 || g({"name", 4}) != -1) return 2;
    return array({1}) != 2 || array({1, 2, 3}) != 3 || worst({1, 'a'}) != 1 || worst({1.0f, 2.0}) != 2;
}
