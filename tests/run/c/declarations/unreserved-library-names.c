/* flags: -std=c89 -pedantic-errors */
/* C89 does not reserve these names, so a call must not assume the library's types. */
int main() { return round(3) + index(1, 2) - 7; }
int round(int n) { return n + 1; }
int index(int a, int b) { return a + b; }
