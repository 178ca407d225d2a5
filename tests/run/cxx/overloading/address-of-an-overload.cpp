int f(int) { return 1; }
int f(double) noexcept { return 2; }
template <class T> int f(T) { return 3; }
template <class T> int f(T *) { return 4; }
template <class T> int size() { return sizeof(T); }
struct Shape {
    int sides(int) { return 5; }
    int sides(int) const { return 6; }
    static int sides(char) { return 7; }
};
int apply(int (*function)(double)) { return function(0); }
int (*returned())(char) { return &f; }

int main() {
    int (*plain)(int) = f;
    int (&reference)(double) = f;
    int (*special)(int *) = &f;
    auto only = size<long>;
    if (plain(0) != 1 || reference(0) != 2 || special(nullptr) != 4 || only() != 8) return 1;
    if (apply(f) != 2 || returned()(0) != 3 || static_cast<int (*)(long)>(f)(0) != 3) return 2;
    int (Shape::*member)(int) const = &Shape::sides;
    int (*shared)(char) = Shape::sides;
    return (Shape().*member)(0) != 6 || shared(0) != 7;
}
