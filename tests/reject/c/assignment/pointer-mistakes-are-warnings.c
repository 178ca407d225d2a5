void f(int *p, const int *c, long *l, int n, unsigned *u, void *v, char **s, const char **t) {
    p = n; // warning: an integer and not a pointer
    n = p; // warning: a pointer and not an integer
    p = c; // warning: `const` would be lost
    v = c; // warning: `const` would be lost
    p = l; // warning: points to another type
    t = s; // warning: points to another type
    p = u;
    c = p = v = 0;
}
