template <class T> T half(T whole);
