_Static_assert(sizeof(int) == 2, "int is 16 bits"); // error: int is 16 bits
int n;
_Static_assert(n, "");                              // error: must be a constant
