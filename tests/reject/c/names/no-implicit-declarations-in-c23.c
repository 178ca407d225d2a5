// flags: -std=c23
static count;                    // error: no type is given
int f(void) { return later(1); } // error: `later` is not declared
