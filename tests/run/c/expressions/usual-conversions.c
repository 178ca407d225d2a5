#define IS(x, type) _Static_assert(_Generic((x), type: 1, default: 0), #x)
char c; unsigned short us; unsigned u; long l; unsigned long ul; long long ll; float f;
struct { unsigned narrow : 31, full : 32; } bits;
IS(c + c, int); IS(us * us, int); IS(u + 1, unsigned); IS(u + l, long); IS(ul + ll, unsigned long long);
IS(c << l, int); IS(f + ll, float); IS(f + 1.0, double); IS(f * 1.0iL, _Complex long double);
IS(+bits.narrow, int); IS(+bits.full, unsigned); IS((bits.narrow = 1) + 0, int);
IS(2147483648, long); IS(0x80000000, unsigned); IS(1ull, unsigned long long); IS('a', int); IS(u'a', unsigned short);
IS("a", char *); IS(L"a", int *); IS(&l - &l, long); IS(sizeof c, unsigned long);
IS(c ? (void *)0 : &l, long *); IS(c ? (const void *)0 : &l, const void *); IS(c ? &l : (volatile long *)0, volatile long *);
int main(void) { return -1 < u || -1L > u || bits.narrow - 1 > 0; }
