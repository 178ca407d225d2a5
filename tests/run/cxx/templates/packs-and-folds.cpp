#include "_same.h"
template <class... T> constexpr int left(T... v) { return (100 - ... - v); }
template <class... T> constexpr int right(T... v) { return (v - ...); }
template <bool... B> constexpr bool all = (B && ...);
template <class... A> struct Zip {
    template <class... B> using with = list<list<A, B>...>;
    template <class... B> static int sum(B...) { return (0 + ... + (sizeof(A) * sizeof(B))); }
};
template <class... T> list<list<T, T...>...> square();
static_assert(left(1, 2) == 97 && right(1, 2, 3) == 2 && all<> && !all<true, false>);
static_assert(same<Zip<int, char>::with<long, void>, list<list<int, long>, list<char, void>>>);
static_assert(same<decltype(square<int, char>()), list<list<int, int, char>, list<char, int, char>>>);

struct Number { int n; Number(int n) : n(n) {} int of(int) const { return n; } };
struct Letter { int n; Letter(char c) : n(c) {} int of(char) const { return n; } };
template <class... B> struct Both : B... {
    template <class... V> Both(V... v) : B(v)... {}
    using B::of...;
};
template <class... T> void print(T... v) { (printf("%d ", v), ...); }
int main() {
    Both<Number, Letter> both(5, 'a');
    print(both.of(0), both.of('0'), Zip<int, char>::sum(short(), char()));
    print();
    printf("end\n"); // stdout: 5 97 9 end
}
