// flags: -O2
#include <assert.h>

__attribute__((noinline)) int is_odd(long n);
__attribute__((noinline)) int is_even(long n) { return n == 0 ? 1 : is_odd(n - 1); }
__attribute__((noinline)) int is_odd(long n) { return n == 0 ? 0 : is_even(n - 1); }
static long sum(long n, long total) { return n == 0 ? total : sum(n - 1, total + n); }

int main(void) { assert(is_even(10000000) && sum(10000000, 0) == 50000005000000); }
