/* flags: -std=c89 -pedantic */
long long a;                        /* warning: `long long` before C99 */
int f(int n) {
    n++;
    int list[n];                    /* warning: declaration after a statement */ /* warning: variable length array */
    return undeclared(list);
}
