struct s { int x; } s;
void f(int *p, double d) {
    (int)s;         // error: cannot be cast
    (struct s)1;    // error: cannot be cast
    (double)p;      // error: cannot be cast
    (int *)d;       // error: cannot be cast
    (int[2])p;      // error: cannot be cast
    (int)(void)0;   // error: cannot be cast
}
