// Builtins that depend only on their arguments are constants.
_Static_assert(__builtin_clz(1) == 31 && __builtin_clzl(1) == 63 && __builtin_ctzll(1ull << 40) == 40, "zeros");
_Static_assert(__builtin_popcount(-1) == 32 && __builtin_parity(7) == 1, "ones");
_Static_assert(__builtin_ffs(0) == 0 && __builtin_ffs(12) == 3, "first set");
_Static_assert(__builtin_clrsb(0) == 31 && __builtin_clrsb(-2) == 30, "sign bits");
_Static_assert(__builtin_bswap16(0x1234) == 0x3412 && __builtin_bswap64(0xff) == 0xfful << 56, "bytes");
_Static_assert(__builtin_add_overflow_p(100, 28, (signed char)0) && !__builtin_sub_overflow_p(0u, 128, (signed char)0), "");
_Static_assert(__builtin_mul_overflow_p(-1, 1, 0u) && !__builtin_mul_overflow_p(-1, 0, 0u), "signs");

int tests[] = {
    __builtin_isnan(__builtin_nan("")),
    __builtin_isinf_sign(-__builtin_infl()) == -1,
    !__builtin_isnormal(1e-40f) && __builtin_isnormal(1e-40),
    __builtin_fpclassify(0, 0, 0, 1, 0, 1e-310),
    __builtin_signbit(-0.0) != 0,
    __builtin_copysign(__builtin_fabs(-2.0), -1.0) == -2,
    __builtin_isunordered(1.0, __builtin_nan("")) && !__builtin_islessgreater(1.0, 1.0),
};

int main(void) {
    for (unsigned index = 0; index < sizeof tests / sizeof *tests; index++)
        if (!tests[index])
            return 1 + index;
}
