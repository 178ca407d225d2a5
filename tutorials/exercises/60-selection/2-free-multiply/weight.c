#include "cell.h"

int weight_of(const struct cell *cells, long i) {
    return cells[i].weight;
}

const struct cell wall = {.kind = 1, .weight = 100000, .is_seen = 1};
