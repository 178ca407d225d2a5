int twice;
int twice; // error: already defined
extern int kind;
long kind; // error: was declared as `int`
int &*pointer; // error: a pointer to `int &`
int &references[2]; // error: an array of `int &`
untyped(); // error: no type is given
struct Limits { static int size = 3; }; // error: can be initialized in its class
int Limits::missing; // error: not declared there
struct Point { int x, y; };
auto [only] = Point(); // error: has 2 parts
enum Later; // error: has not been declared
enum class Tiny : char { big = 127, bigger }; // error: cannot hold
int defaults(int a, int b = a); // error: cannot use a parameter
