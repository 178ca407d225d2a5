// flags: -pedantic-errors
void f(int *p, int n, unsigned *u, void *v, void (*g)(void)) {
    p = n;         // error: an integer and not a pointer
    p = u;         // error: another sign
    v = g;         // error: function pointer
    p = (0, 0);    // error: an integer and not a pointer
    p = 1 - 1;
    g = (void *)0;
}
