#include "limit.h"
#include "limit.h"
#define LEAST(a, b) ((a) < (b) ? (a) : (b))

struct flags { char tag; unsigned low : 3, high : 7; } flags;
const char *name = "café" "\n"; // é

int clamp(int value) {
    if (value < 0) ret\
urn 0;
    return LEAST(value, LIMIT);
}
