template <class T> void take(T) requires true {} // error: `requires` is C++20, which is not supported
