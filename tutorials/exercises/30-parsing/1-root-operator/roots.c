int f(int a, int b, int c) { return a + b * c; }
int g(int a, int b, int c) { return a << b + c; }
int h(int a, int b, int c) { return a & b == c; }
int k(int a, int b, int c) { return a - b + c; }
