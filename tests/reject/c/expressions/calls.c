int two(int, int), many(const char *, ...), n;
struct opaque get(void);
void nothing(void);
void f(void) {
    two(1);            // error: takes 2 arguments, but is given 1
    two(1, 2, 3);      // error: takes 2 arguments, but is given 3
    many();            // error: at least 1 argument
    many(1.5);         // error: argument 1 of `many` needs `const char *`
    many("", nothing()); // error: incomplete type `void`
    n();               // error: needs a function
    get();             // error: incomplete type
}
