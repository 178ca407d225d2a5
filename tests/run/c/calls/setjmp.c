#include <assert.h>
#include <setjmp.h>

static jmp_buf again;
static void retry(int round) { longjmp(again, round); }

int main(void) {
    volatile int rounds = 0;
    register int unchanged = 42;
    if (setjmp(again) < 3) retry(++rounds);
    assert(rounds == 3 && unchanged == 42);
}
