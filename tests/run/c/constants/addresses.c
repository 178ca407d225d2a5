// Address constants, and the numbers that can be known about them before linking.
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

struct node { char tag; int values[4]; struct node *next; };
struct node ring[2] = {{.next = ring + 1}, {.next = &ring[0]}};
int other;

int *last = &ring[1].values[3], *before = ring->values + 3 - 2;
const char *tail = "constant" + 5, *chosen = sizeof(int) == 4 ? &"yes"[1] : "no";
int main(void), (*entry)(void) = **main;
uintptr_t number = (uintptr_t)&other + 3;
char *device = (char *)((int *)0x1000 + 2);
int *literal = (int[]){4, 5, 6} + 1;

size_t offset = (size_t)&((struct node *)0)->values[2];
ptrdiff_t elements = &ring[1].values[3] - ring[1].values, bytes = (char *)(ring + 1) - (char *)ring;
int ordered = &ring[0] < &ring[1], apart = &other != ring[0].values;

int main(void) {
    assert(ring[0].next->next == ring && last == ring[1].values + 3 && before == &ring[0].values[1]);
    assert(*tail == 'a' && *chosen == 'e' && entry == main && *literal == 5);
    assert(number - 3 == (uintptr_t)&other && device == (char *)0x1008);
    assert(offset == 12 && elements == 3 && bytes == sizeof *ring && ordered && apart);

    static void *const targets[] = {&&wrong, &&right};
    goto *targets[ordered];
wrong:
    return 1;
right:
    return 0;
}
