// The new value is complete before the target changes.
#include <assert.h>

struct point { long x, y, z; };
static struct point global = {1, 2, 3};

static struct point swapped(const struct point *p) { return (struct point){p->y, p->x, p->z}; }
static struct point from_global(void) { return (struct point){global.z, global.y, global.x}; }

int main(void) {
    struct point p = {1, 2, 3};
    p = (struct point){p.y, p.x};
    assert(p.x == 2 && p.y == 1 && p.z == 0);
    p = swapped(&p);
    assert(p.x == 1 && p.y == 2);
    global = from_global();
    assert(global.x == 3 && global.z == 1);
}
