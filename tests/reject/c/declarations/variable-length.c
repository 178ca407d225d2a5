int n;
int outside[n];                 // error: must be a constant
void star(int a[*]) {}          // error: only in a declaration
void f(int m) {
    static int kept[m];         // error: `static` array
    extern int (*shared)[m];    // error: cannot have a variable length
    int given[m] = {1};         // error: cannot be given initial values
}
