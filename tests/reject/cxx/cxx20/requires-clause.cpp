template <class T> requires (sizeof(T) > 1) void take(T); // error: `requires` is C++20
