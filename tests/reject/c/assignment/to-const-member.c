struct point { const int x; };
void move(struct point *p) { p->x = 1; } // error: `x` is read-only
