include <stdio.h> // error: begins with `#`
#define LENGTH 10;
#define WIDTH = 4
int f(void) {
    int a[LENGTH]; // error: expected `]`
    int b[WIDTH];  // error: expected an expression
    return a[0] + b[0];
}
int g(int a, b) { return a + b; } // error: each parameter needs its own
