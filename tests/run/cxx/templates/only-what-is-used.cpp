#include "_same.h"
template <class T> struct Lazy {
    struct Never { typename T::missing member; };
    void never() { T::missing(); }
    static constexpr int broken = T::missing;
    int fine(int value = T::missing) noexcept(sizeof(T) == 4) { return value; }
    int member = sizeof(T);
};
template <class T> struct Poison { typename T::missing member; };
template <class T> int branch(T value) {
    if constexpr (same<T, int>) return value;
    else return value.member;
}
Poison<int> *pointer;
int main() {
    Lazy<int> lazy;
    static_assert(noexcept(lazy.fine(1)));
    printf("%d %d %d\n", lazy.fine(1), branch(2), branch(lazy)); // stdout: 1 2 4
}
