struct fixed { int free; struct { const int id; } inner[2]; };
struct pair { int a, b; } make(void);
enum { RED };
void f(int n, const int *p, struct fixed *a, struct fixed *b) {
    int list[2];
    list = 0;      // error: `list` is an array
    n + 1 = 2;     // error: is a value and not an object
    RED = 1;       // error: `RED` is a value
    f = 0;         // error: `f` is a function
    *p = 1;        // error: read-only
    *a = *b;       // error: has a read-only member
    make().a = 1;  // error: `a` is a value
    (long)n = 1;   // error: is a value
    n++ ++;        // error: is a value
    n ? n : n = 1; // error: is a value
}
