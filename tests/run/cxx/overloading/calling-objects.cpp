int twice(int n) { return 2 * n; }
double half(double n) { return n / 2; }
struct Callable {
    using Twice = int (*)(int);
    using Half = double (&)(double);
    operator Twice() const { return twice; }
    operator Half() const { return half; }
    int operator()(const char *, int extra = 7) const { return extra; }
};

int main() { return Callable()(4) != 8 || Callable()(3.0) != 1.5 || Callable()("text") != 7; }
