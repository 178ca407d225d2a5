struct Root { int inherited; };
struct Other {};
struct Thing : Root {
    int value;
    static int shared;
    Thing(char) : value(1), value(2) {} // error: initialized twice
    Thing(short) : inherited(1) {} // error: belongs to a base
    Thing(int) : shared(1) {} // error: not a data member of each object
    Thing(long) : Other() {} // error: neither a direct nor a virtual base
    Thing(float) : Thing(1), value(1) {} // error: delegating constructor
};
struct Bound { int &target; Bound() {} }; // error: it is a reference
struct Fixed { const int value; Fixed() {} }; // error: it is `const`
union Either { int a; char b; Either() : a(1), b(2) {} }; // error: only one member of a union
