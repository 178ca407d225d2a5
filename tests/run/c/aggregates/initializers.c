#include <assert.h>
#include <string.h>

struct inner { int a, b; };
struct outer { char name[8]; struct inner in; unsigned flag : 3; double d; };

static void soil_stack(void) {
    volatile char junk[8192];
    for (unsigned i = 0; i < sizeof junk; i++) junk[i] = -1;
}

static void check(int n) {
    struct outer o = {"hi", .in.b = n, .flag = 5};
    assert(memcmp(o.name, "hi\0\0\0\0\0", 8) == 0 && o.in.a == 0 && o.in.b == n && o.flag == 5 && o.d == 0);

    struct outer again = {.in = {n, n}, .in = {.b = 1}};
    assert(again.in.a == 0 && again.in.b == 1);

    char cut[3] = "abc", padded[40] = "abc";
    assert(cut[2] == 'c' && padded[3] == 0 && padded[39] == 0);

    int sparse[1000] = {[500] = n};
    assert(sparse[0] == 0 && sparse[500] == n && sparse[999] == 0);

    for (int i = 0; i < 2; i++) {
        int *literal = (int[2]){i};
        assert(literal[0] == i && literal[1] == 0);
        literal[1] = 9;

        short table[20] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, -17, [0] = 99};
        assert(table[0] == 99 && table[16] == -17 && table[19] == 0);
        table[0] = 0;
    }
}

int main(void) {
    soil_stack();
    check(7);
}
