struct Movable { Movable(); Movable(Movable &&); };
struct Holder { Movable member; };
struct Bound { int &target; };
struct Loud { Loud(); };
union Either { Loud loud; int number; };

void copy(Holder &holder) { Holder other = holder; } // error: deleted
void assign(Bound &a, Bound &b) { a = b; } // error: deleted
Either either; // error: deleted

struct Odd {
    Odd(int) = default; // error: can be defaulted
    void operator=(const Odd &) = default; // error: must have the type
};
