#include "_same.h"
template <class...> using always_void = void;
template <class T, class = void> constexpr bool has_type = false;
template <class T> constexpr bool has_type<T, always_void<typename T::type>> = true;
template <class T> constexpr auto can_add(int) -> decltype(a_value<T>() + a_value<T>(), true) { return true; }
template <class T> constexpr bool can_add(...) { return false; }
template <class T, typename only_if<(sizeof(T) > 2), int>::type = 0> constexpr int width() { return 1; }
template <class T, typename only_if<(sizeof(T) <= 2), int>::type = 0> constexpr int width() { return 0; }
struct Open { using type = int; };
class Closed { using type = int; };
static_assert(has_type<Open> && !has_type<Closed> && !has_type<int>);
static_assert(can_add<int>(0) && !can_add<int *>(0) && !can_add<Open>(0));
static_assert(width<int>() == 1 && width<char>() == 0);
int main() {}
