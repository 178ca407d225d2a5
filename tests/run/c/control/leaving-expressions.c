// A jump out of a statement expression abandons what the expression around it has computed.
#include <assert.h>

static long double add(long double a, long double b) { return a + b; }
static int early(int x) { return x * 2 + ({ if (x < 0) return -1; 1; }); }

int main(void) {
    long double sum = 0;
    for (int i = 0;; i++) sum = add(sum, 1) + add(({ if (i % 2) continue; if (i > 40) break; i; }), sum * 0);
    assert(sum == 441);
    assert(early(-3) == -1 && early(3) == 7);

    int untouched = 5;
    untouched = 1 + ({ goto out; 2; });
out:
    assert(untouched == 5);
}
