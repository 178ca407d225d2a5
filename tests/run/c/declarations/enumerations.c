#define IS(x, type) _Generic((x), type: 1, default: 0)
enum small { A, B = 5, C, D = C * 2 };
enum negative { MINUS = -1 };
enum wide { ONE = 1, HUGE = 1L << 40 };
enum __attribute__((packed)) tiny { TINY = 200 };
_Static_assert(D == 12 && IS(A, int) && IS((enum small)0, unsigned) && IS((enum negative)0, int), "");
_Static_assert(IS(ONE, int) && IS(HUGE, unsigned long) && sizeof(enum tiny) == 1, "");
int main(void) { enum small s = A; return s - 1 < 0; }
