struct point { int x, height; } p, *q;
struct opaque *o;
int f(int n) {
    return p.heigth // error: no member named `heigth`
         + q.x      // error: reached with `->`
         + p->x     // error: reached with `.`
         + n.x      // error: needs a structure
         + o->x;    // error: incomplete type
}
