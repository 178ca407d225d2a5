#include "_same.h"
template <class T> list<T> by_value(T);
template <class T> list<T> by_reference(T &);
template <class T> list<T> by_const_reference(const T &);
template <class T> list<T> forwarded(T &&);
template <class T> list<T> pointee(const T *);
template <class T, unsigned N> constexpr unsigned length(T (&)[N]) { return N; }
template <class T, int N> constexpr int listed(const T (&)[N]) { return N; }
template <class R, class... A> list<R, A...> function(R (*)(A...));
template <class M, class C> list<M, C> member(M C::*);
template <class T> struct Base {};
struct Middle : Base<char> {};
struct Derived : Middle { int field; };
template <class T> list<T> base(const Base<T> &);
template <class T> list<T> base_pointer(Base<T> *);
const int constant = 1;
int variable, array[3];
long overloaded(int);
void overloaded(char *, ...);

static_assert(same<decltype(by_value(constant)), list<int>>);
static_assert(same<decltype(by_value(array)), list<int *>>);
static_assert(same<decltype(by_reference(constant)), list<const int>>);
static_assert(same<decltype(by_const_reference(array)), list<int[3]>>);
static_assert(same<decltype(forwarded(variable)), list<int &>>);
static_assert(same<decltype(forwarded(1)), list<int>>);
static_assert(same<decltype(pointee(&variable)), list<int>>);
static_assert(same<decltype(function(overloaded)), list<long, int>>);
static_assert(same<decltype(member(&Derived::field)), list<int, Derived>>);
static_assert(same<decltype(base(Derived())), list<char>>);
static_assert(same<decltype(base_pointer(a_value<Derived *>())), list<char>>);
static_assert(length(array) == 3 && listed({1, 2}) == 2);
int main() {}
