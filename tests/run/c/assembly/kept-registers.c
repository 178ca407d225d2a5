#include <assert.h>
static void spoil(void) { __asm__ volatile("xorl %%ebx, %%ebx; xorl %%r12d, %%r12d" : : : "rbx", "r12"); }
int main(void) {
    register int first = 5, second = 6;
    spoil();
    assert(first == 5 && second == 6);
    long sum = 0;
    __asm__(".irp n, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11\n addq \\n, %0\n.endr"
            : "+r"(sum) : "r"(1L), "r"(2L), "r"(3L), "r"(4L), "r"(5L), "r"(6L), "r"(7L), "r"(8L), "r"(9L), "r"(10L), "r"(11L));
    assert(sum == 66 && first == 5 && second == 6);
}
