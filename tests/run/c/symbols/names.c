#include <assert.h>

static int first(void) { static int count; return ++count; }
static int second(void) { static int count = 10; return ++count; }

int original = 3;
extern int aliased __attribute__((alias("original")));
extern int relabelled __asm__("original");
int renamed(void) __attribute__((alias("first")));
extern int absent_object __attribute__((weak));
int absent_function(void) __attribute__((weak));

static inline int only_in_data(void) { return 4; }
static int (*const table[])(void) = {only_in_data};

int main(void) {
    assert(first() == 1 && second() == 11 && renamed() == 2);
    aliased++;
    assert(original == 4 && relabelled == 4);
    assert(!&absent_object && !absent_function && table[0]() == 4);
    const char *one = "shared", *other = "shared";
    assert(one == other);
}
