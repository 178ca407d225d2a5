#include "store.h"

int stock(void) {
    return 4 * SHELVES;
}
