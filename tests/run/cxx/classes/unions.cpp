int alive;
struct Counted { Counted() { alive++; } ~Counted() { alive--; } };
struct Slot {
    union { Counted counted; int number = 7; };
    Slot() {}
    Slot(int) : counted() {}
    ~Slot() {}
};
union Pair { struct { short low, high; }; int both; Pair() : low(1), high(2) {} };

int main() {
    { Slot empty; if (empty.number != 7 || alive != 0) return 1; }
    { Slot full(0); }
    if (alive != 1) return 2;
    Pair pair, copy = pair;
    return copy.high != 2;
}
