#include "_same.h"
template <class T> class Secret;
template <class T> int peek(const Secret<T> &);
template <class T> class Secret {
    int n = sizeof(T);
    friend int peek<>(const Secret &);
    template <class U> friend int any(const Secret<U> &);
    template <class> friend struct Spy;
    friend bool operator==(Secret a, Secret b) { return a.n == b.n; }
    template <class U> friend int operator+(Secret a, U b) { return a.n + b; }
};
template <class T> int peek(const Secret<T> &s) { return s.n; }
template <class T> int any(const Secret<T> &s) { return -s.n; }
template <class T> struct Spy { int look(Secret<T> s) { return s.n; } };
int main() {
    Secret<int> a;
    Secret<char> b;
    printf("%d %d %d %d %d %d\n", peek(a), any(b), Spy<int>().look(a), a == a, a + 1, b + 1); // stdout: 4 -1 4 1 5 2
}
