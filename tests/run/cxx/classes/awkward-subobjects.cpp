struct Value { int value = 0; };
struct Shared : virtual Value {};
struct Own : Value {};
struct Both : Shared, Own {};

// It can be neither copied nor moved, so it is never returned in registers.
struct Pinned { Pinned() {} Pinned(const Pinned &) = delete; };
struct Holder { Pinned pinned; Holder *self = this; };
Holder make() { return Holder(); }

struct Base { template <class T> int pick(T) { return 1; } };
template <class B> struct Derived : B {
    using B::pick;
    template <class T> int pick(T) { return 2; }
};

int main() {
    Both both;
    static_cast<Shared &>(both).value = 1;
    static_cast<Own &>(both).value = 2;
    Both copy = both;
    if (static_cast<Shared &>(copy).value != 1 || static_cast<Own &>(copy).value != 2) return 1;
    Holder holder = make();
    if (holder.self != &holder) return 2;
    return Derived<Base>().pick(0) != 2;
}
