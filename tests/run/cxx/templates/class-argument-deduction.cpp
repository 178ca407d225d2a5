#include "_same.h"
template <class A, class B> struct Pair { Pair(const A &, const B &) {} };
template <class T> struct Box {
    Box(T) {}
    template <class It> Box(It, It) {}
};
template <class T> Box(T *, T *) -> Box<T>;
Box(const char *) -> Box<long *const *>;
template <> struct Box<long *const *> { Box(const char *) {} };
template <class... T> struct Many { Many(T...) {} };
template <class T = int> struct Empty {};
int main() {
    int numbers[2];
    Pair pair(1, 2.5);
    Box copy{Box('a')};
    static_assert(same<decltype(pair), Pair<int, double>> && same<decltype(copy), Box<char>>);
    static_assert(same<decltype(Box(numbers, numbers + 2)), Box<int>> && same<decltype(Box("a")), Box<long *const *>>);
    static_assert(same<decltype(Many{1, 'a'}), Many<int, char>> && same<decltype(Empty()), Empty<int>>);
}
