// Objects that no instruction can reach go to libatomic's routines, which this file stands in for.
// stdout: store 24 5
// stdout: load 24 5
// stdout: 3
#include <stdio.h>
#include <string.h>

void load(size_t size, void *object, void *result, int order) __asm__("__atomic_load");
void store(size_t size, void *object, void *value, int order) __asm__("__atomic_store");

void load(size_t size, void *object, void *result, int order) {
    printf("load %zu %d\n", size, order);
    memcpy(result, object, size);
}

void store(size_t size, void *object, void *value, int order) {
    printf("store %zu %d\n", size, order);
    memcpy(object, value, size);
}

struct big { long words[3]; };
static _Atomic struct big shared;

int main(void) {
    shared = (struct big){{1, 2, 3}};
    struct big copy = shared;
    printf("%ld\n", copy.words[2]);
}
