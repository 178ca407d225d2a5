int a(char);
int a();                     // error: conflicts
int b(int, ...);
int b();                     // error: conflicts
int c(int);
int c(x, y) int x, y; { return x + y; } // error: conflict
int d(x) double x; { return x; }
int d(int);                  // error: conflicts
int e(x) int y; int x; { return x; } // error: `y` is not in the list
