template <class T> concept Any = true; // error: `concept` is C++20, which is not supported
