#include <stdio.h>
#define SHOW(e) printf("%s => %d\n", #e, e)

int main(void) {
    SHOW((1 + 2) * 3);
    SHOW(10 - (3 - 2));
    SHOW(((7)));
    SHOW(-(2 + 3) * -2);
    SHOW(- -4);
    SHOW(!0 + ~5);
    SHOW(-7 / 2);
}
