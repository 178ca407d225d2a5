#include "_same.h"
template <class T> T twice(T value) { return value + value; }
struct Anything {
    template <class T> operator T() const { return T(sizeof(T)); }
    template <class T> operator T *() const { return nullptr; }
};
int main() {
    double (*function)(double) = twice;
    short small = Anything();
    const char *pointer = Anything();
    printf("%g %d %d\n", function(1.5), small, pointer == nullptr); // stdout: 3 2 1
}
