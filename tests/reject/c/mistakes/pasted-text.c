```c // error: marks code in Markdown
int is_small(int n) { return n ≤ 9; } // error: is written `<=`
int half(int n) { ﬂoat part = n; return n / 2; } // error: not the name of a type
int twice(int с) { return c * 2; } // error: `c` is not declared
const char *title = "marks”; // error: no closing
;
int merged(void) {
<<<<<<< HEAD // error: a conflict in version control
    return 1;
}
12  int listed; // error: begins with a number
// advice: `ﬂ` (U+FB02)
// advice: `с` (U+0441)
// advice: does not close it
