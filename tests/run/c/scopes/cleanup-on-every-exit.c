#include <assert.h>
#include <string.h>

static char trace[32];
static void note(char *name) { strncat(trace, name, 1), *name = '?'; }
#define GUARD(name) __attribute__((cleanup(note))) char name = *#name

static int traced(const char *expected) {
    int is_same = strcmp(trace, expected) == 0;
    trace[0] = 0;
    return is_same;
}

static char returns(int early) {
    GUARD(a);
    if (early) return 'e';
    { GUARD(b); return a; }
}

struct big { char names[32]; };
static void wipe(struct big *big) { big->names[0] = 0; }

int main(void) {
    { GUARD(a); GUARD(b); }
    assert(traced("ba"));

    assert(returns(0) == 'a' && traced("ba"));
    assert(returns(1) == 'e' && traced("a"));

    int i = 0;
    for (GUARD(f);; i++) {
        GUARD(a);
        if (i == 0) continue;
        switch (i) { default: { GUARD(s); break; } }
        break;
    }
    assert(traced("asaf"));

    {
        int rounds = 0;
        GUARD(a);
    again:;
        GUARD(b);
        if (rounds++ == 0) goto again;
        goto out;
    }
out:
    assert(traced("bba"));

    assert(({ GUARD(a); a; }) == 'a' && traced("a"));
    assert(({ __attribute__((cleanup(wipe))) struct big big = {"x"}; big; }).names[0] == 'x');
}
