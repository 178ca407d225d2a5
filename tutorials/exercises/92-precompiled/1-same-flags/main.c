#include "size.h"

int main(void) {
    printf("%d\n", size);
}
