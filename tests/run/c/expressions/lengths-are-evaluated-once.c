#include <assert.h>
static int calls;
static int next(void) { return ++calls; }
static unsigned long row_size(int n, char grid[][n++], int *after) { *after = n; return sizeof *grid; }
int main(void) {
    typedef char row[next() + 1];
    row a, b;
    assert(calls == 1 && sizeof a + sizeof b == 4);
    assert(sizeof(char[next()]) == 2 && sizeof(char(*)[next()]) == 8 && _Alignof(int[next()]) == 4 && calls == 2);
    __typeof__(char[next()]) c, d;
    assert(calls == 3 && sizeof c + sizeof d == 6 && sizeof *(char(*)[next()])0 == 4);
    int after;
    assert(row_size(7, 0, &after) == 7 && after == 8);
}
