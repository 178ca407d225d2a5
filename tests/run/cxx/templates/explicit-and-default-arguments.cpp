#include "_same.h"
template <class To, class From> To convert(From from) { return To(from); }
template <class T = char, int N = sizeof(T)> int size() { return N; }
template <class... T> int count(T...) { return sizeof...(T); }
template <class T> struct Identity { using type = T; };
template <class T> T second(T, typename Identity<T>::type b) { return b; }
template <class T, class U = T *> struct Pair;
template <class T = int, class U> struct Pair { static constexpr int size = sizeof(U); };
int main() {
    printf("%d %d %d\n", convert<int>(2.5), size(), size<int>()); // stdout: 2 1 4
    printf("%d %d %d\n", count<long>(1, 'a'), second(1, 7.9), Pair<>::size); // stdout: 2 7 8
}

// A template template parameter has its own defaults, and a parameter with nothing to deduce converts its argument.
template <class A, class B = char> struct Two {};
template <template <class, class = long> class C> C<int> filled();
static_assert(same<decltype(filled<Two>()), Two<int, long>>);
template <class T> using Count = long;
template <class T> int counted(T, Count<T>, typename Identity<T>::type *);
static_assert(same<decltype(counted(1, 'a', nullptr)), int>);
