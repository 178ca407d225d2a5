// flags: -pedantic-errors
int zero[0];                          // error: length zero
struct empty {};                      // error: no named members
int none[1] = {};                     // error: empty initializer
int f(int n, void *p) {
    switch (n) { case 1 ... 2:; }     // error: range of values
    p++;                              // error: arithmetic on `void *`
    __extension__ ({ p++; });
    return n ?: 1;                    // error: middle of `?:`
}
