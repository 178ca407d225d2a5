#include "_same.h"
template <class T, class U = void> struct Kind { static constexpr int value = 0; };
template <class T> struct Kind<T *> { static constexpr int value = 1; };
template <class T> struct Kind<const T *> { static constexpr int value = 2; };
template <class T, int N> struct Kind<T[N]> { static constexpr int value = N; };
template <class R, class... A, bool B> struct Kind<R(A...) noexcept(B)> { static constexpr int value = 10 * sizeof...(A) + B; };
template <template <class...> class C, class... T> struct Kind<C<T...>, int> { static constexpr int value = -int(sizeof...(T)); };
template <> struct Kind<char *> { static constexpr int value = 3; };
static_assert(Kind<int>::value == 0 && Kind<int *>::value == 1 && Kind<const int *>::value == 2);
static_assert(Kind<char *>::value == 3 && Kind<int[7]>::value == 7);
static_assert(Kind<void(int, int) noexcept>::value == 21 && Kind<list<int, int>, int>::value == -2);

template <class T> struct Outer {
    template <class U> struct Inner { static constexpr int value = 0; };
    template <class U> struct Inner<list<T, U>> { static constexpr int value = 1; };
};
template <class T> template <class U> struct Outer<T>::Inner<U *> { static constexpr int value = 2; };
static_assert(Outer<int>::Inner<list<char, char>>::value == 0 && Outer<int>::Inner<list<int, char>>::value == 1);
static_assert(Outer<int>::Inner<int *>::value == 2);
int main() {}
