// Each refusal names the part that has no value at compile time.
int variable, function(void);
const volatile int device = 1;
_Thread_local int per_thread;
extern int optional __attribute__((weak));
int *const mutable = (int[]){1};

int reads = variable; // error: it reads a variable
int calls = function(); // error: it calls a function
int assigns = (variable = 1); // error: it changes an object
int sequence = (1, 2); // error: comma operator
int polls = device; // error: `volatile`
int shifts = 1 << (0 - 1); // error: negative count
char past_the_end = "abc"[4]; // error: outside an object
int narrow = (int)(long)&variable; // error: the number behind an address
int *shared = &per_thread; // error: thread-local
int is_present = !!&optional; // error: weak symbol
int stale = mutable[0]; // error: it reads a variable
char terabyte[1L << 40] = {1}; // error: too large

void block(void) {
    int local;
    const int itself = itself;
    static int *escapes = &local; // error: automatic variable
    static int circular = itself; // error: it reads a variable
    static long gap = &&second - &&first; // error: is not supported
first:
second:;
}
