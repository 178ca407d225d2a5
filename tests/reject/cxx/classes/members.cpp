struct Thing {
    Thing itself; // error: incomplete
    mutable const int fixed; // error: `mutable`
    float fraction : 3; // error: must be an integer
    int named : 0; // error: width 0
    void twice();
    void twice(); // error: already declared
    static void mixed(int);
    void mixed(int) const; // error: only one of the two is `static`
    Thing(Thing); // error: its own class by value
    ~Thing(int); // error: cannot have parameters
};
void Thing::absent() {} // error: matches no declaration
union Either { int a = 1; int b = 2; }; // error: only one member of a union
union Thing *wrong; // error: not a union
struct Thing {}; // error: already defined
