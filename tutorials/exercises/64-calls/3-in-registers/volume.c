#include "box.h"

long volume(struct box box) {
    return (long)box.width * box.height * box.depth;
}
