#include <stdlib.h>

int rand(void) {
    return 5;
}
