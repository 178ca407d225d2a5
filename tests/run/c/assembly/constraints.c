#include <assert.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
typedef int four __attribute__((vector_size(16)));
int main(void) {
    unsigned long low, high, big = 1UL << 63;
    __asm__("mulq %3" : "=a"(low), "=d"(high) : "0"(big), "rm"(6UL) : "cc");
    assert(low == 0 && high == 3);

    unsigned a, b, c, d;
    __asm__ volatile("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(0));
    assert(a > 0 && b != 0);

    struct { unsigned field : 5; int counter; } s = {3, 40};
    __asm__("lock addl %[by], %[to]; shl%z1 $2, %1" : [to] "+m"(s.counter), "+r"(s.field) : [by] "i"(2));
    assert(s.counter == 42 && s.field == 12);

    unsigned short swapped = 0x1234;
    _Bool is_below;
    __asm__("xchgb %b0, %h0; cmpw %2, %0" : "+Q"(swapped), "=@ccb"(is_below) : "n"(0x4000));
    assert(swapped == 0x3412 && is_below);

    char from[] = "text", to[5], *source = from, *destination = to;
    long count = sizeof from;
    __asm__ volatile("rep movsb" : "+S"(source), "+D"(destination), "+c"(count) : : "memory");
    assert(strcmp(to, "text") == 0 && count == 0 && destination == to + 5);

    double root;
    long double power;
    four sum = {1, 2, 3, 4};
    __asm__("sqrtsd %2, %0; paddd %1, %1" : "=x"(root), "+x"(sum) : "xm"(2.25));
    __asm__("fscale" : "=t"(power) : "0"(3.0L), "u"(4.0L));
    assert(root == 1.5 && sum[3] == 8 && power == 48);
    __asm__("fsub %1, %0; fdiv %2, %0" : "+t"(power) : "f"(6.0L), "f"(2.0L));
    assert(power == 21);
    __asm__("fsub %2, %0" : "=&t"(power) : "0"(10.0L), "f"(3.0L));
    assert(power == 7);

    register long number __asm__("r10") = SYS_getpid;
    long id;
    __asm__ volatile("movq %%r10, %%rax; syscall" : "=&a"(id) : "r"(number) : "rcx", "r11");
    assert(id == getpid());
}
