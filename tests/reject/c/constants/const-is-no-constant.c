const int limit = 3;
enum { LAST = 0x7fffffff, BEYOND }; // error: cannot hold
void f(int n) { switch (n) { case limit + 1:; } } // warning: reads a variable
