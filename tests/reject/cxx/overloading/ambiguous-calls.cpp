void crossed(int, double);
void crossed(double, int);
void equal(long);
void equal(double);
struct Number { operator int(); operator double(); };
struct Either { Either(long); Either(double); };
void takes(Either);
void f(Number number) {
    crossed(1, 2); // error: ambiguous
    equal(1); // error: ambiguous
    long l = number; // error: ambiguous
    takes(1); // error: ambiguous
    number + 1; // error: ambiguous
    (void)&equal; // error: several functions
}
