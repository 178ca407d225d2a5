struct a { int x; };
struct a { int y; };                // error: already defined
union a u;                          // error: already the tag of `struct a`
struct b { struct b { int x; } y; }; // error: already defined
void f(struct unseen *p);           // warning: unknown outside it
void g(void) {
    struct a;
    struct a hidden;                // error: incomplete type
}
