#include <assert.h>

int main(void) {
    int x = 12, expected = 1;
    assert(__atomic_fetch_sub(&x, 2, __ATOMIC_SEQ_CST) == 12 && __atomic_or_fetch(&x, 5, __ATOMIC_SEQ_CST) == 15);
    assert(__atomic_nand_fetch(&x, 6, __ATOMIC_SEQ_CST) == ~6 && __atomic_exchange_n(&x, 3, __ATOMIC_SEQ_CST) == ~6);
    assert(!__atomic_compare_exchange_n(&x, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) && expected == 3);
    assert(__atomic_compare_exchange_n(&x, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) && x == 9);
    assert(__sync_val_compare_and_swap(&x, 9, 4) == 9 && __sync_fetch_and_xor(&x, 5) == 4 && x == 1);
}
