struct Bits { int field : 3; };
void f(int i, const int fixed, Bits bits) {
    int &a = 1; // error: temporary
    long &b = i; // error: temporary
    int &c = fixed; // error: drop a qualifier
    int &&d = i; // error: cannot be bound to an lvalue
    int &e = bits.field; // error: bit-field
    int &g; // error: must be initialized
    const volatile int &h = 1; // error: temporary
}
