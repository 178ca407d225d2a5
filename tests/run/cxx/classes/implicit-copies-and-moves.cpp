extern "C" int printf(const char *, ...);

struct Loud {
    Loud() {}
    Loud(const Loud &) { printf("c"); }
    Loud(Loud &&) { printf("m"); }
    Loud &operator=(const Loud &) { printf("C"); return *this; }
    Loud &operator=(Loud &&) { printf("M"); return *this; }
};
struct CopyOnly {
    CopyOnly() {}
    CopyOnly(const CopyOnly &) { printf("o"); }
    void operator=(const CopyOnly &) { printf("O"); }
};
struct Holder : Loud {
    Loud grid[2][2];
    CopyOnly old;
    int bits : 5;
    union { int number; char letter; };
};
struct WithDestructor { Loud loud; ~WithDestructor() {} };

int main() {
    Holder a;
    a.bits = 7, a.number = 42;
    Holder b = a, c = static_cast<Holder &&>(a);
    printf(" %d %d\n", b.bits, c.number); // stdout: cccccommmmmo 7 42
    a.number = 9;
    b = a, c = static_cast<Holder &&>(a);
    printf(" %d %d\n", b.number, c.bits); // stdout: CCCCCOMMMMMO 9 7
    WithDestructor d, e = static_cast<WithDestructor &&>(d);
    printf("\n"); // stdout: c
}
