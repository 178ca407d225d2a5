void takes_none();
template <class T> int unknown(T) { return missing; }   // error: missing
template <class T> void call(T) { takes_none(1); }      // error: takes_none
template <class T> struct Base { int member; };
template <class T> struct Derived : Base<T> {
    int get() { return member; }                        // error: member
};
