#include <assert.h>
#include <stdarg.h>
typedef short two __attribute__((vector_size(4)));
typedef float pair __attribute__((vector_size(8)));
typedef double wide __attribute__((vector_size(16)));
typedef long huge __attribute__((vector_size(64)));
struct holder { char tag; wide values[2]; };
_Static_assert(sizeof(struct holder) == 48, "");
static huge sum(two a, pair b, huge c, ...) {
    va_list more;
    va_start(more, c);
    return c + (long)(a[1] + b[1] + va_arg(more, wide)[1]);
}
static wide twice(wide x) { return x + x; }
int main(void) {
    struct holder h = {'h', 1, 2, {3, 4}};
    assert(sum((two){0, 1}, (pair){0, 2}, (huge){10}, twice(h.values[1]))[0] == 21);
    assert(((long)(pair){0, 2}) == 0x40000000L << 32);
}
