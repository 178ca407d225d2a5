int a(void)[2];          // error: cannot return
int b(void)(void);       // error: cannot return
int c[2](void);          // error: function type
void d[2];               // error: incomplete type `void`
int e[2][];              // error: incomplete type
int g[-1];               // error: cannot be negative
int h[1.5];              // error: must be an integer
int i(void, int);        // error: cannot have type `void`
int j[static 2];         // error: only a parameter
char k[1L << 62][4];     // error: too large
