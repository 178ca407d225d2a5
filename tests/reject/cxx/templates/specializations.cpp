template <class T, class U> struct Pair {};
template <class T, class U> struct Pair<T *, U> {};
template <class T, class U> struct Pair<T, U *> {};
template <class T, class U> struct Pair<T, U> {};     // error: no more specialized
template <class T, class U> struct Pair<T, int> {};   // error: can tell what `U` is
Pair<char, char> early;
template <> struct Pair<char, char> {};               // error: after it has been instantiated
template <class T> void function(T);
template <class T> void function<T *>(T *);           // error: cannot be partially specialized
template <> void function(int, int);                  // error: no one template
