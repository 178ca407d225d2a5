template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
template <class...> struct list {};
template <bool, class T = void> struct only_if {};
template <class T> struct only_if<true, T> { using type = T; };
template <class T> T &&a_value() noexcept;
extern "C" int printf(const char *, ...);
