#include <assert.h>

struct s { int array[3]; int bits : 5; _Complex float z; };
static struct s make(int n) { return (struct s){{n, n + 1, n + 2}, -n, n}; }

int main(void) {
    struct s a = make(1), b = make(2), c;
    assert(make(4).array[2] == 6 && make(4).bits == -4 && make(4).z == 4);
    for (int i = 0; i < 2; i++) assert((i ? a : b).array[0] == 2 - i);
    assert((c = a = b).array[1] == 3 && c.bits == -2);
    assert(({ struct s local = make(9); local; }).array[0] == 9);
}
