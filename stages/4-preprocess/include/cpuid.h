/* What the processor says of itself. The bits are those of Intel's manual, volume 2, "CPUID". */
#ifndef __RCC_CPUID_H
#define __RCC_CPUID_H

/* Leaf 1, ecx */
#define bit_SSE3 (1 << 0)
#define bit_PCLMUL (1 << 1)
#define bit_SSSE3 (1 << 9)
#define bit_FMA (1 << 12)
#define bit_CMPXCHG16B (1 << 13)
#define bit_SSE4_1 (1 << 19)
#define bit_SSE4_2 (1 << 20)
#define bit_MOVBE (1 << 22)
#define bit_POPCNT (1 << 23)
#define bit_AES (1 << 25)
#define bit_XSAVE (1 << 26)
#define bit_OSXSAVE (1 << 27)
#define bit_AVX (1 << 28)
#define bit_F16C (1 << 29)
#define bit_RDRND (1 << 30)
/* Leaf 1, edx */
#define bit_CMPXCHG8B (1 << 8)
#define bit_CMOV (1 << 15)
#define bit_MMX (1 << 23)
#define bit_FXSAVE (1 << 24)
#define bit_SSE (1 << 25)
#define bit_SSE2 (1 << 26)
/* Leaf 7, ebx */
#define bit_BMI (1 << 3)
#define bit_AVX2 (1 << 5)
#define bit_BMI2 (1 << 8)
#define bit_AVX512F (1 << 16)
#define bit_AVX512DQ (1 << 17)
#define bit_RDSEED (1 << 18)
#define bit_ADX (1 << 19)
#define bit_SHA (1 << 29)
#define bit_AVX512BW (1 << 30)
#define bit_AVX512VL (1u << 31)
/* Leaf 0x80000001, ecx */
#define bit_LZCNT (1 << 5)

#define __cpuid_count(leaf, subleaf, a, b, c, d) \
    __asm__ __volatile__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "0"(leaf), "2"(subleaf))
#define __cpuid(leaf, a, b, c, d) __cpuid_count(leaf, 0, a, b, c, d)

/* The last leaf of the range that starts at `__first`, which is 0 or 0x80000000. */
static __inline__ unsigned __get_cpuid_max(unsigned __first, unsigned *__signature) {
    unsigned __last, __b, __c, __d;
    __cpuid(__first, __last, __b, __c, __d);
    if (__signature) *__signature = __b;
    return __last;
}

/* Gives 0 if the processor has no such leaf. */
static __inline__ int __get_cpuid_count(unsigned __leaf, unsigned __subleaf, unsigned *__a, unsigned *__b,
                                        unsigned *__c, unsigned *__d) {
    if (__leaf > __get_cpuid_max(__leaf & 0x80000000u, 0)) return 0;
    __cpuid_count(__leaf, __subleaf, *__a, *__b, *__c, *__d);
    return 1;
}

static __inline__ int __get_cpuid(unsigned __leaf, unsigned *__a, unsigned *__b, unsigned *__c, unsigned *__d) {
    return __get_cpuid_count(__leaf, 0, __a, __b, __c, __d);
}

#endif
