int first(int n) // error: expected `{`
    int twice = 2 * n;
    return twice;
}
int second(int n) {
    while (n) { if (n > 1) {
        n--;
    return first(n);
}
int third(void) { return second(1); } // error: expected `}` before this function
int fourth(void);
{ return 4; } // error: expected a declaration
