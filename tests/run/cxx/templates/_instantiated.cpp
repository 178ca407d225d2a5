template <class T> struct Counter { static int start; int next() { return ++start; } };
template <class T> int Counter<T>::start = 10;
template <class T> T half(T value) { return value / 2; }
template struct Counter<int>;
template int half(int);
