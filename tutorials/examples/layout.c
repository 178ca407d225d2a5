/* rcc --dump-stage=layout layout.c */
#include <stdio.h>

struct loose { char tag; double weight; char mark; };
struct tight { double weight; char tag; char mark; };
struct flags { char tag; unsigned low : 3, high : 7; };

int main(void) {
    printf("%zu %zu %zu\n", sizeof(struct loose), sizeof(struct tight), sizeof(struct flags));
}
