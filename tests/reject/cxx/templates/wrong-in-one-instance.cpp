template <class T> struct Holder { typename T::type member; }; // error: is not a class
template <class T> void check() { static_assert(sizeof(T) == 1, "too wide"); } // error: too wide
Holder<int> holder;
void both() { check<char>(), check<int>(); }
