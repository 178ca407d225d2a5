// Each structure is passed to a function that takes the scalars which the ABI puts in the same places.
#include <assert.h>
#include <string.h>

#define AS(function, type) ((void (*)(type))(void *)function)

static long seen[2];
static double seen_sse[2];
static void registers(long a, long b, double x, double y) {
    seen[0] = a, seen[1] = b, seen_sse[0] = x, seen_sse[1] = y;
}

struct stack { long words[3]; };
static struct stack seen_stack;
static void stack(struct stack s) { seen_stack = s; }

struct mixed { double d; long l; };
struct floats { float f[3]; };
struct shared { float f; int i; };
struct odd { char c[11]; };
struct bits { double d; unsigned a : 4, b : 4; };
union either { double d; long l; };
struct __attribute__((packed)) unaligned { char c; long l; };
struct extended { long double x; };

int main(void) {
    AS(registers, struct mixed)((struct mixed){1.5, 7});
    assert(seen[0] == 7 && seen_sse[0] == 1.5);

    struct floats floats = {{1, 2, 3}};
    AS(registers, struct floats)(floats);
    assert(memcmp(seen_sse, &floats, sizeof floats) == 0);

    AS(registers, struct shared)((struct shared){1.0f, 2});
    assert(seen[0] == 0x23f800000);

    AS(registers, struct odd)((struct odd){"0123456789"});
    assert(strcmp((char *)seen, "0123456789") == 0);

    AS(registers, struct bits)((struct bits){2.5, 1, 2});
    assert(seen_sse[0] == 2.5 && (seen[0] & 0xff) == 0x21);

    AS(registers, union either)((union either){.l = 99});
    assert(seen[0] == 99);

    struct unaligned unaligned = {1, 2};
    AS(stack, struct unaligned)(unaligned);
    assert(memcmp(&seen_stack, &unaligned, sizeof unaligned) == 0);

    struct extended extended = {3.25L};
    AS(stack, struct extended)(extended);
    assert(memcmp(&seen_stack, &extended, 10) == 0);
}
