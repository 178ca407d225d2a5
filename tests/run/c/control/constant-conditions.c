// Nothing defines `missing`, so the program links only if every call to it is dropped.
#include <assert.h>

int missing(void);
static inline int unused_helper(void) { return missing(); }
enum { OFF };

int main(int argc, char **argv) {
    int array[4], reached = 0;
    if (OFF) unused_helper();
    if (sizeof array / sizeof *array != 4 || (char)257 != 1 || 1.0 / 4 > 0.25) missing();
    if ((1 && 0) == (2 ? 1 : 0) || (__int128)1 << 100 < 0 || __builtin_popcount(7) != 3) missing();
    if (argc && 0) missing();
    while (0) missing();
    switch (2) {
    case 1: missing();
    case 2: reached += 1 ? 1 : missing();
    }

    // A label keeps a branch alive.
    goto inside;
    if (0) {
        missing();
    inside:
        reached++;
    }
    assert(reached == 2);
}
