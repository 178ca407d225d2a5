#include "_same.h"
template <class T> int shape(T) { return 0; }
template <class T> int shape(T *) { return 1; }
template <class T> int shape(const T *) { return 2; }
template <class T> int reference(T &&) { return 0; }
template <class T> int reference(T &) { return 1; }
template <class T> int reference(const T &) { return 2; }
template <class... T> int pack(T...) { return 0; }
template <class T, class... U> int pack(T, U...) { return 1; }
template <class T> int pack(T) { return 2; }
template <class T> struct Box {
    template <class U> int operator*(U &) { return 0; }
};
template <class T, class U> int operator*(T &, Box<U> &) = delete;
int main() {
    int i = 0;
    const int c = 0;
    printf("%d%d%d\n", shape(i), shape(&i), shape(&c));          // stdout: 012
    printf("%d%d%d\n", reference(1), reference(i), reference(c)); // stdout: 012
    printf("%d%d%d\n", pack(), pack(1, 2), pack(1));              // stdout: 012
    Box<int> box;
    return box * i;
}
