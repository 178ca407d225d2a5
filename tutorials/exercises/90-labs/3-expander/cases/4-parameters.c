#define PERCENT(part, whole) ((whole) * (part) / 100)
#define SPACED (x) x
#define ZERO() 0
PERCENT(20, cents);
PERCENT(f(a, b), (c, d));
PERCENT + SPACED + ZERO();
