template <class T> struct Poison { using type = typename T::missing; };
template <class T> typename T::absent leading(T, typename Poison<T>::type);
template <class T> auto trailing(T, typename T::absent) -> typename Poison<T>::type;
int leading(...) { return 0; }
int trailing(...) { return 0; }
int main() { return leading(1, 2) + trailing(1, 2); }
