template <class T> void outer() {
    struct Local {
        int unused() { return T::missing; } // error: has no member named `missing`
    };
}
struct Empty {};
void user() { outer<Empty>(); }
