#include <assert.h>

int main(void) {
    int zero = 0, twelve = 12, minus_three = -3;
    long high = 1L << 40;
    assert(__builtin_clz(twelve) == 28 && __builtin_ctz(twelve) == 2 && __builtin_clzl(high) == 23);
    assert(__builtin_popcountl(high - 1) == 40 && __builtin_parity(twelve) == 0 && __builtin_parityl(high) == 1);
    assert(__builtin_ffs(zero) == 0 && __builtin_ffs(twelve) == 3 && __builtin_ffsl(high) == 41);
    assert(__builtin_clrsb(zero) == 31 && __builtin_clrsb(minus_three) == 29 && __builtin_clrsbl(high) == 22);
    assert(__builtin_bswap16(twelve) == 0x0c00 && __builtin_bswap64(high) == 0x10000);
}
