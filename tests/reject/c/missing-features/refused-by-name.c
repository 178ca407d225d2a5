_Decimal32 money;                                  // error: `_Decimal32` is not supported
int outer(int n) {
    int inner(void) { return n; }                  // error: nested function is not supported
    struct { int list[n]; } s;                     // error: variable length is not supported
    return inner();
}
