int f(int n) {
    int a = (n + ;                        // error: expected an expression
    for (int i = 0; i < ; i++) { a++; }   // error: expected an expression
    if (n > 1 { a++; } else { a--; }      // error: expected `)`
    int list[] = {1 2}, after;            // error: expected `,`
    struct { int x y; int z; } s;         // error: two words
    return a + list[0] + s.z;
}
int g(int a int b) { return a + b; }      // error: expected `,`
}                                         // error: closes nothing
int h(void) { return f(1); }
