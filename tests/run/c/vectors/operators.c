#include <assert.h>
typedef int ints __attribute__((vector_size(16)));
typedef unsigned char bytes __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
static ints folded = -((ints){1, 2, 3} * 2 + 1);
int main(void) {
    ints a = {1, 2, 3, 4}, b = a * a - 1;
    assert(b[0] == 0 && b[3] == 15 && folded[1] == -5 && folded[3] == -1);
    ints less = a < b;
    assert(less[0] == 0 && less[1] == -1 && (~a)[2] == -4 && (1 << a)[3] == 16);
    a += b, a[0] = 7, b++;
    assert(a[0] == 7 && a[1] == 5 && b[0] == 1);
    bytes wraps = (bytes){200} + 100;
    assert(wraps[0] == 44 && wraps[15] == 100 && ((bytes)a)[4] == 5);
    assert((__builtin_convertvector(a, floats) / 2)[0] == 3.5f);
    ints picked = __builtin_shuffle(a, b, (ints){4, 0, 9, 7});
    assert(picked[0] == 1 && picked[1] == 7 && picked[2] == 5 && picked[3] == 16);
    assert(__builtin_shufflevector(a, b, 7, 0)[0] == 16);
}
