long long long a;        // error: do not make a type
unsigned float b;        // error: do not make a type
int char c;              // error: already has a type
signed unsigned d;       // error: contradicts
static extern int e;     // error: only one storage class
auto int g;              // error: outside a function
restrict int h;          // error: can be `restrict`
typedef int row[2];
_Atomic row i;           // error: cannot be `_Atomic`
void f(static int n) {   // error: a parameter cannot
    static void inner(void); // error: declared in a block
    _Thread_local int j; // error: automatic variable
    extern int k = 1;    // error: cannot have an initializer
}
