// flags: -Wall
#include <cstdlib>
#include <memory>
struct Plain { int n; };
struct Larger : Plain { int m; };
struct Shape { virtual int area() = 0; }; // warning: the smart pointer that deletes one
void use(std::unique_ptr<Shape> shape, int *other) {
    int *one = new int, *raw = (int *)std::malloc(4), *changed = new int[2];
    Plain *plain = new Larger;
    shape.reset();
    delete[] one; // warning: needs `delete` and not `delete[]`
    delete raw; // warning: needs `free`
    delete plain; // warning: is not virtual
    changed = other;
    delete changed;
}
