struct a { int x; char x; };             // error: already a member
struct b { int x; struct { int x; }; };  // error: already a member
struct c { struct c inner; };            // error: incomplete type
struct d { int f(void); };               // error: function type
struct e { int list[]; int after; };     // error: can only be the last
struct g { int list[]; };                // error: can only be the last
struct h { static int x; };              // error: cannot have this specifier
