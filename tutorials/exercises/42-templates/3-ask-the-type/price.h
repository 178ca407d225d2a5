template <class T> int price(const T &thing) { return thing.cents(); }
