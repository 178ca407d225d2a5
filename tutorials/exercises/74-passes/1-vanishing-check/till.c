#include <limits.h>

/* Whether the till can take another 100 cents. */
int has_room(int cents) {
    return cents + 100 > cents;
}
