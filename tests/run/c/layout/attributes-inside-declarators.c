typedef int wide __attribute__((aligned(16)));
wide w;
_Static_assert(sizeof(struct { char c; int *__attribute__((aligned(16))) *p; }) == 16, "the pointee is aligned");
_Static_assert(sizeof(struct { char c; int *__attribute__((aligned(16))) p; }) == 32, "the pointer is aligned");
_Static_assert(sizeof(struct { char c; __typeof__(w + 1) sum; }) == 8, "a sum is a plain `int`");
int main(void) {}
