#include "_same.h"
int global;
template <class T> auto copy(T &t) { return t; }
template <class T> decltype(auto) same_object(T &t) { return t; }
int main() {
    const int constant = 1;
    auto a = constant;
    auto &b = constant;
    const auto *c = &global;
    auto &&d = global;
    auto e{2L};
    decltype(auto) f = (global);
    static_assert(same<list<decltype(a), decltype(b), decltype(c)>, list<int, const int &, const int *>>);
    static_assert(same<list<decltype(d), decltype(e), decltype(f)>, list<int &, long, int &>>);
    same_object(global) = 3;
    return copy(global) - 3;
}
