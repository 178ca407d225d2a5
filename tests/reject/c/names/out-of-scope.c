int f(int n) {
    for (int i = 0; i < n; i++) {}
    if (sizeof(enum { INSIDE })) n = INSIDE;
    return i + INSIDE; // error: `i` is not declared // error: `INSIDE` is not declared
}
