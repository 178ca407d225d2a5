#include <assert.h>

struct big { long words[4]; };
static struct big source;

static int spoil(void) { return source.words[0] = -1; }
static long first(int before, struct big b, int after) { return b.words[0]; }
static void change(struct big b) { b.words[0] = 0; }

// Its result is complete when it returns, whichever argument is evaluated next.
static struct big fresh(void) {
    source.words[0] = 5;
    return source;
}

int main(void) {
    assert(first(spoil(), fresh(), spoil()) == 5);
    assert(first(spoil(), ({ source.words[0] = 6; source; }), spoil()) == 6);
    source.words[0] = 7;
    change(source);
    assert(source.words[0] == 7);
}
