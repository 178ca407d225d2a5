static count;                           // warning: taken to be `int`
int f(void) { return later(1) + later(2); } // warning: `later` is called but not declared
double later(double x) { return x; }    // error: conflicts with its earlier declaration
