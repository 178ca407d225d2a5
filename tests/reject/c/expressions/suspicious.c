int f(int *p, long *q, int n) {
    return (p == q)      // warning: points to another type
         + (p == n)      // warning: with an integer
         + *(n ? p : 1); // warning: the other an integer
}
