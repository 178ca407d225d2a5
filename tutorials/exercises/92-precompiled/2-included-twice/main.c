#include <stdio.h>
#include "cup.h"

int main(void) {
    struct cup mug = {250};
    printf("%d\n", mug.millilitres);
}
