// A member or an element of a `const` local is found in its initializer, however large the object is.
#include <assert.h>

struct huge { char bytes[1 << 28]; int last; };
struct mixed { unsigned low : 3, high : 11; char name[6]; const char *text; union { int whole; char first; }; };

int never_called(void) {
    const struct huge a = {.bytes[(1 << 28) - 1] = 1, .last = 7}, copy = a;
    // A division by zero is no constant, so a wrong value would be refused.
    static int all_right = 1 / (a.bytes[0] == 0 && a.bytes[(1 << 28) - 1] == 1 && copy.last == 7);
    return all_right;
}

#define TEN(x) x x x x x x x x x x
#define LINK { const int before = link; { const int link = before + 1;

int main(int count, char **words) {
    const struct mixed m = {5, 1234, "abc", "text", {0x11223344}, .name[1] = 'X'};
    static int fields[] = {m.low, m.high, m.name[0], m.name[1], m.name[5], m.text[2], m.first};
    assert(fields[0] == 5 && fields[1] == 1234 && fields[2] == 'a' && fields[3] == 'X');
    assert(fields[4] == 0 && fields[5] == 'x' && fields[6] == 0x44);

    const int pair[] = {1, count};
    assert(__builtin_constant_p(pair[0]) && !__builtin_constant_p(pair[1]));
    assert(!__builtin_constant_p(((int[]){1, count++})[0]));

    // A long chain is left to run time.
    const int link = 0;
    TEN(LINK)
    assert(__builtin_constant_p(link) && link == 10);
    TEN(TEN(LINK))
    assert(!__builtin_constant_p(link) && link == 110);
    TEN(}}) TEN(TEN(}}))
}
