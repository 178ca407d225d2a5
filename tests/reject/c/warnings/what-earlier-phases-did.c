#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define EITHER(c, a) ((c) ? (a) : -(a))
int twice(int i) { return LARGER(i++, 5); } // warning: evaluates `i++` more than once
#define SKIP_TWO(p) (p++, p++)
char *meant(char *p) { return SKIP_TWO(p); }
int once(int i, int c) { return EITHER(c, i++); }
const char *colours[] = {
    "red",
    "green" // warning: no comma here
    "blue",
    "black",
};
const char *sentences[] = {
    "one",
    "a long one that is "
    "split on purpose",
    "three",
};
