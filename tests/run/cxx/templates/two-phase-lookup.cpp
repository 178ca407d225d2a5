#include "_same.h"
int pick(double) { return 0; }
int value = 1;
template <class T> struct Base { int value = 2; };
template <class T> struct Derived : Base<T> {
    int outside() { return value; }
    int inside() { return this->value; }
};
template <class T> int call(T t) { return pick(t); }
int pick(int) { return 9; }
namespace later {
struct Tag {};
int pick(Tag) { return 3; }
}
int main() {
    printf("%d%d%d%d\n", call(1), Derived<int>().outside(), Derived<int>().inside(), call(later::Tag())); // stdout: 0123
}
