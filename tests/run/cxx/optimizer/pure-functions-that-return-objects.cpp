// The result comes back through memory, so the call does change something.
struct Triple { long parts[3]; };

[[gnu::const, gnu::noinline]] Triple triple(long first) { return {{first, first + 1, first + 2}}; }
[[gnu::const, gnu::noinline]] long last(Triple triple) { return triple.parts[2]; }

int main() {
    Triple kept = triple(1);
    long before = last(kept);
    kept = triple(5);
    return before + last(kept) != 10;
}
