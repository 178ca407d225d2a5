struct Pinned {
    Pinned *self = this;
    Pinned() {}
    Pinned(const Pinned &) = delete;
};
Pinned make() { return Pinned(); }
bool is_in_place(Pinned it) { return it.self == &it; }

struct Movable {
    int moves = 0;
    Movable() {}
    Movable(const Movable &) : moves(-100) {}
    Movable(Movable &&other) : moves(other.moves + 1) {}
};
struct Wrapper {
    int moves;
    Wrapper(Movable &&) : moves(1) {}
    Wrapper(const Movable &) : moves(-100) {}
};
Movable parameter(Movable it) { return it; }
Wrapper converted() { Movable local; return local; }

int main() {
    Pinned a = make(), b(make()), c{make()};
    if (a.self != &a || b.self != &b || c.self != &c || !is_in_place(make())) return 1;
    return parameter(Movable()).moves != 1 || converted().moves != 1;
}
