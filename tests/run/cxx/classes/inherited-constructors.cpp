extern "C" int printf(const char *, ...);

struct Token {
    int value;
    Token(int value) : value(value) {}
    Token(const Token &) = delete;
};
struct Base {
    int value;
    Base(int a, int b = 10) : value(a + b) {}
    Base(Token token, char) : value(token.value) {}
    Base(double) : value(-1) {}
    template <class T> Base(T *) : value(sizeof(T)) {}
};
struct Middle : Base {
    using Base::Base;
    Middle(double) : Base(0, 0) {}
    int extra = 5;
};
struct Leaf : Middle { using Middle::Middle; };

int main() {
    long wide;
    Leaf a(1), b(&wide), c(2.5), d(Token(3), 'x');
    printf("%d %d %d %d %d\n", a.value, b.value, c.value, d.value, a.extra); // stdout: 11 8 0 3 5
}
