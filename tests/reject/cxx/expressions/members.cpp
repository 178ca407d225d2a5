struct Loop { Loop operator->(); };
struct Point {
    int x, &reference;
    static int origin() { return x; } // error: no such object
};
struct Other { int y; };

void function(Point point, Point *pointer, Loop loop, int Other::*other) {
    point->x; // error: is not a pointer
    pointer.x; // error: reached with `->`
    point.x.y; // error: is no class
    point.Other::y; // error: nor a base
    point.~Other(); // error: not the destructor
    loop->x; // error: never leads to a pointer
    point.*other; // error: cannot be applied
    &Point::reference; // error: cannot point to a reference
}
