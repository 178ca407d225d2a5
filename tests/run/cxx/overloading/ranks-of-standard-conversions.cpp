// An exact match beats a promotion, which beats a conversion, which beats `...`.
int number(int) { return 1; }
int number(double) { return 2; }
int number(unsigned) { return 3; }
int pointer(bool) { return 1; }
int pointer(const void *) { return 2; }
int qualified(int *) { return 1; }
int qualified(const int *) { return 2; }
int deep(const int *const *) { return 1; }
int deep(const volatile int *const *) { return 2; }
int last(long) { return 1; }
int last(...) { return 2; }

enum Small : unsigned char { small };
enum Plain { plain };
enum Large { large = 0x80000000 };
int underlying(unsigned char) { return 1; }
int underlying(int) { return 2; }

int main() {
    int i = 0, *p = &i;
    const int *c = p;
    if (number('a') != 1 || number(true) != 1 || number(1.5f) != 2 || number(1u) != 3) return 1;
    if (number(plain) != 1 || number(large) != 3 || number(U'a') != 3 || number(L'a') != 1) return 2;
    if (pointer(p) != 2 || pointer(nullptr) != 2 || pointer(7) != 1) return 3;
    if (qualified(p) != 1 || qualified(c) != 2 || deep(&p) != 1) return 4;
    if (last(2.5) != 1 || last(p) != 2) return 5;
    return underlying(small) != 1 || underlying(plain) != 2;
}
