struct a { int x : 33; };       // error: cannot be 33 bits wide
struct b { int x : -1; };       // error: cannot be -1 bits wide
struct c { int x : 0; };        // error: cannot have a name
struct d { float x : 3; };      // error: integer type
struct e { _Bool x : 2; };      // error: cannot be 2 bits wide
struct g { int x : 3; } g;
void *p = &g.x;                 // error: bit-field
int n = sizeof g.x;             // error: bit-field
