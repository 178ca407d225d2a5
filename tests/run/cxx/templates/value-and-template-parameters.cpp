#include "_same.h"
struct Point { int x, y; int sum() const { return x + y; } };
int counter;
int three() { return 3; }
template <int &R, int *P, int (*F)(), int Point::*M, int (Point::*G)() const> int all(Point p) { return ++R + *P + F() + p.*M + (p.*G)(); }
template <auto V> struct Constant { using type = decltype(V); };
template <class T, T V> constexpr T get(list<Constant<V>, T>) { return V; }
template <class T, T... V> constexpr T total = (T() + ... + V);
template <template <class> class C, class T> using Apply = C<T>;
template <class T> using Pointer = T *;
static_assert(same<Constant<'a'>::type, char> && !same<Constant<1>, Constant<1L>> && same<Constant<1 + 1>, Constant<2>>);
static_assert(get(list<Constant<5>, int>()) == 5 && total<long, 1, 2, 3> == 6 && same<Apply<Pointer, int>, int *>);
int main() { printf("%d\n", all<counter, nullptr == nullptr ? &counter : nullptr, three, &Point::y, &Point::sum>({10, 20}) >= 54); } // stdout: 1
