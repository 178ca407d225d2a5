int puts(const char *);
void count(void) { for (int i = 0, i < 3, i++) {} } // error: expected `;` between the three parts
void mark(void) { int a[2][2]; a[1, 1] = 2; } // error: is an array // advice: each index has its own brackets
int zero(void) { retrun 0; } // error: `retrun` is not declared // advice: did you mean `return`
puts("done"); // error: a call can stand only in a function
