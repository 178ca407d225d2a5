#define LEVEL(name, inner) typedef void (*name)(inner, inner, inner, inner, inner, inner, inner, inner, inner, inner);
LEVEL(a, int) LEVEL(b, a) LEVEL(c, b) LEVEL(d, c) LEVEL(e, d)
LEVEL(f, e) // error: too many parts
