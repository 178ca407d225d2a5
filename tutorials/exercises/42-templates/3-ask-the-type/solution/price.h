template <class T> auto price(const T &thing) -> decltype(thing.cents()) { return thing.cents(); }

inline int price(...) { return 0; }
