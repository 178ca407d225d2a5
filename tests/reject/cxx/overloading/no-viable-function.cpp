struct Point { void move(); void consume() &&; };
void one(int *);
void two(int);
void two(int, int);
void f(const Point fixed, Point point) {
    one(); // error: it takes 1 argument, but is given 0
    one(2.5); // error: argument 1 needs `int *`, but is given `double`
    two("text"); // error: no `two` takes `const char[5]`
    fixed.move(); // error: the object is `const`
    point.consume(); // error: only for rvalues
    point + point; // error: no `operator+` takes `Point` and `Point`
    point(); // error: no `operator()` of `Point`
    Point::move(); // error: needs an object
    point.move; // error: can only be called
}
