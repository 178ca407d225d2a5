#include "point.h"

struct line {
    struct point from, to;
};
