#include <assert.h>
#include <setjmp.h>

static jmp_buf back;
static int jumps;
static void leave(void) { longjmp(back, ++jumps); }

int main(int count, char **arguments) {
    volatile int changed = 0;
    int kept = count * 7;
    if (setjmp(back) < 3) {
        changed++;
        leave();
    }
    assert(changed == 3 && kept == 7 && jumps == 3);
}
