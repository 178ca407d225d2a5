#include "meaning.h"

int main(void) {
    T * p;
    return 0;
}
