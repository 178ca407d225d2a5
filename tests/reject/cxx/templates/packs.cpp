void use(...);
template <class... T> void loose(T... values) { use(values); }   // error: this names a pack
template <class T> void none(T value) { use(value...); }         // error: names no pack
template <class T> int size = sizeof...(T);                      // error: counts a pack
template <class... T> int sum(T... v) { return (v + ...); }      // error: no value for an empty pack
int zero = sum();
