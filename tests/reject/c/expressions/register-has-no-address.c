void f(register int n) {
    register struct { int x; } s;
    &n;   // error: `register`
    &s.x; // error: `register`
}
