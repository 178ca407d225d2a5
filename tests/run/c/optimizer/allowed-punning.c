#include <assert.h>
#include <string.h>

union both { int i; float f; short halves[2]; };

__attribute__((noinline)) int through_union(union both *a, union both *b) { a->i = 0; b->f = 1; return a->i; }
__attribute__((noinline)) int through_array(union both *a, union both *b) { a->i = 0; b->halves[0] = 5; return a->i; }
__attribute__((noinline)) int through_bytes(int *i, char *c) { *i = 0; *c = 3; return *i; }
__attribute__((noinline)) int through_copy(int *i, void *p) { float one = 1; *i = 0; memcpy(p, &one, 4); return *i; }

int main(void) {
    union both u;
    int i;
    assert(through_union(&u, &u) == 0x3f800000 && through_array(&u, &u) == 5);
    assert(through_bytes(&i, (char *)&i) == 3 && through_copy(&i, &i) == 0x3f800000);
}
