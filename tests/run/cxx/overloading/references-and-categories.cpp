int bind(int &) { return 1; }
int bind(const int &) { return 2; }
int bind(int &&) { return 3; }
int function(void (&)()) { return 1; }
int function(void (&&)()) { return 2; }
void nothing() {}

struct Thing {
    int which() & { return 1; }
    int which() const & { return 2; }
    int which() && { return 3; }
    int plain() { return 1; }
    int plain() const { return 2; }
    static int either(int) { return 1; }
    int either(double) { return 2; }
};
struct Handle {
    int *target;
    operator int &() const { return *target; }
};
int keep(const int &) { return 1; }
int keep(int &&) { return 2; }

int main() {
    int i = 0;
    const int c = 0;
    short s = 0;
    Thing thing;
    const Thing fixed{};
    if (bind(i) != 1 || bind(c) != 2 || bind(0) != 3 || bind(s) != 3 || bind(static_cast<int &&>(i)) != 3) return 1;
    if (function(nothing) != 1) return 2;
    if (thing.which() != 1 || fixed.which() != 2 || Thing().which() != 3) return 3;
    if (Thing().plain() != 1 || fixed.plain() != 2 || thing.either(1) != 1 || thing.either(1.0) != 2) return 4;
    int &same = Handle{&i};
    return &same != &i || keep(Handle{&i}) != 1;
}
