#include <assert.h>
static int hidden(void) { return 20; }
int twice(void);
__asm__(".macro double reg\n addl \\reg, \\reg\n.endm\n"
        ".text\n.globl twice\ntwice: push %rax; call hidden; pop %rcx; double %eax; ret");
static int cleanups;
static void count(int *unused) { cleanups++; }
static int sign(int n) {
    {
        __attribute__((cleanup(count))) int guard;
        __asm__ goto("testl %0, %0; js %l[negative]; jz %l2" : : "r"(n) : "cc" : negative, zero);
    }
    return 1;
negative:
    return -1;
zero:
    return 0;
}
int main(void) {
    int n = 3, *table;
    __asm__("jmp skip%=; double %0\nskip%=: double %0" : "+r"(n));
    __asm__(".pushsection .rodata\n1: .long 7, 8\n.popsection\nleaq 1b(%%rip), %0" : "=r"(table));
    assert(twice() == 40 && n == 6 && table[1] == 8);
    assert(sign(-5) == -1 && sign(0) == 0 && sign(9) == 1 && cleanups == 3);
}
