int a;
long a;                     // error: conflicts
int b;
static int b;               // error: is `static` here
static int c;
int c;                      // error: has external linkage here
int d = 1;
int d = 2;                  // error: already defined
int e(void) { return 0; }
int e(void) { return 1; }   // error: already defined
_Thread_local int g;
extern int g;               // error: thread-local
int h[2];
extern int h[3];            // error: conflicts
void f(void) { extern const int d; } // error: conflicts
