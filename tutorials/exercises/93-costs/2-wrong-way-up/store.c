#include "screen.h"

int stock(void) {
    return 4 * SHELVES;
}
