template <class T> T half(T whole) { return whole / 2; }
