#include <assert.h>
typedef unsigned half __attribute__((mode(HI)));
typedef union { int *i; long *l; } either __attribute__((transparent_union));
static int first(either e) { return *e.i; }
int renamed(const char *) __asm__("atoi");
#pragma weak maybe
int maybe(void);
int main(void) {
    int n = 4;
    __attribute__((aligned(64))) char line[3];
    assert(sizeof(half) == 2 && (half)-1 > 0 && first(&n) == 4 && renamed("12") == 12 && !maybe);
    assert((unsigned long)line % 64 == 0 && __alignof__(line) == 64 && _Alignof(int __attribute__((aligned(16)))) == 16);
}
