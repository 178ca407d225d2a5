// A structure that does not fit in the remaining registers goes on the stack whole, and leaves them to later arguments.
#include <assert.h>

struct pair { long a, b; };
struct big { long words[4]; };

static long scalars(long a, long b, long c, long d, long e, long last, long first, long second) {
    return a + b + c + d + e == 15 ? last * 100 + first * 10 + second : -1;
}

static long takes_pair(long a, long b, long c, long d, long e, struct pair p, long last) {
    return a + b + c + d + e == 15 ? last * 100 + p.a * 10 + p.b : -1;
}

// The hidden result pointer takes the first register.
static struct big after_hidden_pointer(long a, long b, long c, long d, struct pair p, long last) {
    return (struct big){{a + b + c + d, p.a, p.b, last}};
}

int main(void) {
    assert(((__typeof__(&takes_pair))(void *)scalars)(1, 2, 3, 4, 5, (struct pair){7, 8}, 6) == 678);
    assert(((__typeof__(&scalars))(void *)takes_pair)(1, 2, 3, 4, 5, 6, 7, 8) == 678);

    struct big result;
    long (*as_scalars)(struct big *, long, long, long, long, long, long, long) = (void *)after_hidden_pointer;
    assert(as_scalars(&result, 1, 2, 3, 4, 9, 7, 8) == (long)&result);
    assert(result.words[0] == 10 && result.words[1] == 7 && result.words[2] == 8 && result.words[3] == 9);
}
