#include "order.h"

#define HAS(member, type) _Static_assert(_Generic((struct order){0}.member, type: 1, default: 0), #member)

HAS(size, char);
HAS(price, double);
HAS(count, short);
HAS(table, int);
HAS(paid, char);
