struct s { int x; } s;
void f(int *p, long *q, double d, int n) {
    p + p;     // error: `+` cannot be applied to `int *` and `int *`
    p - q;     // error: `-` cannot be applied
    n - p;     // error: `-` cannot be applied
    p * 2;     // error: `*` cannot be applied
    d % 2;     // error: `%` cannot be applied
    d << 1;    // error: `<<` cannot be applied
    p < d;     // error: `<` cannot be applied
    s == s;    // error: `==` cannot be applied
    n += s;    // error: `+=` cannot be applied
    ~d;        // error: needs an integer
    -p;        // error: needs a number
    *n;        // error: needs a pointer
    &1;        // error: cannot take its address
    n[1];      // error: needs an array or a pointer
    p[d];      // error: an index must be an integer
    s && n;    // error: a condition must be
    n ? s : p; // error: `?:` cannot be applied
}
