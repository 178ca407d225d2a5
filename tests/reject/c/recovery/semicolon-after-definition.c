struct point { int x; } // error: expected `;` after this definition
typedef unsigned long size;
enum colour { RED } // error: expected `;` after this definition
size area(struct point p) { return p.x + RED; }
