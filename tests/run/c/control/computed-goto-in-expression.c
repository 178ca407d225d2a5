// A value waits while `goto *` runs within a statement expression, and another `goto *` stands outside it.
#include <stdio.h>

static int twice(int n) { return 2 * n; }

static int pick(int leaves) {
    void *out = &&left;
    if (leaves) goto *out;
    return twice(20) + ({ void *on = &&inside; goto *on; inside: 2; });
left:
    return 9;
}

// Only its address keeps the label's block, while the call before it is dropped.
static int dead(void) {
    if (0) return twice(1) + ({ void *on = &&inside; goto *on; inside: 2; });
    return 7;
}

int main(void) {
    printf("%d %d %d\n", pick(0), pick(1), dead()); // stdout: 42 9 7
}
