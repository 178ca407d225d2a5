struct point { int x, y; };
int a[2] = {1, 2, 3, 4};          // warning: no room
struct point b = {1, 2, 3};       // warning: no room
char c[2] = "abc";                // warning: holds only 2
char exact[3] = "abc";
int d[] = "abc";                  // error: cannot be initialized with a string
int e[2] = 1;                     // error: must be a list in braces
int g[2] = {[2] = 1};             // error: no element 2
int h[2] = {.x = 1};              // error: is for a structure or a union
struct point i = {[0] = 1};       // error: is for an array
struct point j = {.z = 1, 2};     // error: no member named `z`
int k(void) = 0;                  // error: a function cannot have an initializer
typedef int l = 0;                // error: a typedef name cannot
int m[] = {[0 ... 1 << 28] = 1};  // error: the limit is
