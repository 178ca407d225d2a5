template <class T, class U> struct Pair {};
template <class T, class U> struct Pair<T *, U> {};
template <class T, class U> struct Pair<T, U *> {};
Pair<int *, int *> both; // error: matches two partial specializations
