class Base {
    int secret;
    typedef int Hidden;

protected:
    int family;
    Base() {}
};
struct Derived : Base {
    int own() { return family; }
    int other(Base &base) { return base.family; } // error: only on objects of its own type
    int steal() { return secret; } // error: is private
    void make() { Base base; } // error: is protected
};
struct Open { int value; };
class Closed : Open {};

Base::Hidden outside; // error: is private
int read(Closed &closed) { return closed.value; } // error: is not a public base
Open *convert(Closed *closed) { return closed; } // error: inaccessible base
