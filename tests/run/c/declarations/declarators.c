#define IS(x, ...) _Static_assert(__builtin_types_compatible_p(__typeof__(x), __VA_ARGS__), #x)
int *a[3], (*b)[3], *(*c(void))[2], (*const d[2])(int, ...);
void (*on(int, void (int)))(int);
void adjusted(const int list[static 3], int grid[][4], int fn(void));
IS(a[0], int *);
IS(*b, int[3]);
IS((*c())[0], int *);
IS(&d[0], int (*const *)(int, ...));
IS(on(1, 0), void (*)(int));
IS(adjusted, void(const int *, int (*)[4], int (*)(void)));
typedef int row[2];
const row fixed;
IS(&fixed[0], const int *);
long unsigned int const typedef long backwards;
IS((backwards)0, unsigned long long);
int main(void) { return sizeof a + sizeof *b != 36; }
