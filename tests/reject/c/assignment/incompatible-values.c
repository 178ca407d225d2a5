struct a { int x; } a;
struct b { int x; } b;
void nothing(void);
void f(int *p, double d) {
    a = b;         // error: needs `struct a`, but is given `struct b`
    d = a;         // error: needs `double`
    p = d;         // error: needs `int *`, but is given `double`
    d = p;         // error: needs `double`, but is given `int *`
    d = nothing(); // error: is given `void`
}
