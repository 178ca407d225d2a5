// flags: -Wall
enum side { LEFT, RIGHT };
int larger(int a, int b) { int m; if (a > b) m = a; else if (b >= a) m = b; return m; }
int sign(double x) { int s; if (x > 0) s = 1; else if (x < 0) s = -1; else if (x == 0) s = 0; return s; }
int grade(int n) { int g; if (n >= 90) g = 1; else if (n >= 80 && n <= 89) g = 2; else if (n < 80) g = 3; return g; }
int truth(_Bool b) { int r; if (b == 1) r = 1; else if (b == 0) r = 2; return r; }
int some(unsigned n) { int r; if (n > 0) r = 1; else if (!n) r = 2; return r; }
int turn(enum side s) { int r; if (s == LEFT) r = 1; else if (s == RIGHT) r = 2; return r; }
int tie(int a, int b) { int m; if (a > b) m = a; else if (a < b) m = b; return m; } // warning: `m` may be read
int gap(double x) { int r; if (x >= 90) r = 1; else if (x <= 89) r = 2; return r; } // warning: `r` may be read
int other(int a, int b) { int r; if (a > 0) r = 1; else if (b <= 0) r = 2; return r; } // warning: `r` may be read
int idle(int a) { int r; if (a > 0) r = 1; else if (a <= 0) {} return r; } // warning: `r` may be read
