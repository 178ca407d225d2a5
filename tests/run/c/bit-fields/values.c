#include <assert.h>

struct s { int small : 3; unsigned wraps : 4; _Bool flag : 1; long wide : 41; unsigned __int128 huge : 100; };

int main(void) {
    struct s s = {0};
    volatile int thirteen = 13;
    assert((s.small = thirteen) == -3);
    assert((s.wraps = 15, s.wraps++) == 15 && s.wraps == 0);
    assert(--s.wraps == 15 && (s.wraps += 3) == 2 && (s.wraps *= 1.5) == 3);
    assert((s.flag = 2) == 1 && s.flag++ == 1 && s.flag == 1 && --s.flag == 0);
    s.wide = -(1L << 40);
    s.huge = -1;
    assert(s.wide == -(1L << 40) && (unsigned __int128)s.huge >> 64 == 0xfffffffff);
    assert(s.small == -3 && s.wraps == 3 && s.flag == 0);
}
