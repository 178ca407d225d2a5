#include <cstdio>

template <class T> T larger(T a, T b) { return a < b ? b : a; }

template <class T> struct Box {
    T value;
    T get() { return value; }
    T twice() { return value * 2; } // never used, so never made
};

int main() {
    Box<const char *> drink{"tea"};
    std::printf("%s: %d, %g\n", drink.get(), larger(2, 3), larger(2.5, 1.5));
}
