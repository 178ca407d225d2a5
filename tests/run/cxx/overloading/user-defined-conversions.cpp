struct Meters {
    double length;
    Meters(double length) : length(length) {}
};
struct Number {
    operator int() const { return 1; }
    operator double() const { return 2.5; }
    explicit operator bool() const { return false; }
};
struct Base { operator long() const { return 7; } operator char() const { return 'b'; } };
struct Derived : Base { operator char() const { return 'd'; } };
struct Anything {
    template <class T> operator T() const { return T(sizeof(T)); }
};
struct Pinned {
    Pinned(int) {}
    Pinned(Pinned &&) = delete;
};
struct Text {
    int how = 0;
    Text(int) {}
    explicit Text(const char *) : how(1) {}
};
struct Factory { operator Pinned() const { return 1; } };

int standard_first(long) { return 1; }
int standard_first(Meters) { return 2; }
struct Short { operator short() const { return 0; } };
int after(int) { return 1; }
int after(float) { return 2; }

int main() {
    Meters meters = 3;
    int i = Number();
    double d = Number();
    if (meters.length != 3 || i != 1 || d != 2.5 || Number()) return 1;
    long inherited = Derived();
    char hidden = Derived();
    if (inherited != 7 || hidden != 'd') return 2;
    short two = Anything();
    const long &eight = Anything();
    Pinned pinned = Factory();
    (void)pinned;
    Anything anything;
    if (Text(anything).how) return 3;
    return two != 2 || eight != 8 || standard_first(1.5) != 1 || after(Short()) != 1;
}
