// stdout: virtual int Shape::sides(int) const
// stdout: static void Shape::count()
#include <stdio.h>
#include <string.h>
struct Shape {
    virtual int sides(int) const { return puts(__PRETTY_FUNCTION__); }
    static void count() { puts(__PRETTY_FUNCTION__); }
};
template <class T> const char *name() { return __PRETTY_FUNCTION__; }

int main() {
    Shape().sides(0);
    Shape::count();
    return !strstr(name<Shape>(), "[with T = Shape]") || !strstr(name<unsigned long>(), "T = long unsigned int]");
}
