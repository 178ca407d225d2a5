// Every x86-64 processor has SSE2, and none has leaf 0x7fffffff.
#include <cpuid.h>

int main(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(d & bit_SSE2)) return 1;
    return __get_cpuid_count(0x7fffffff, 0, &a, &b, &c, &d);
}
