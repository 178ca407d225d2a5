#include <stdio.h>
#define SHOW(e) printf("%s => %d\n", #e, e)

int main(void) {
    SHOW(350);
    SHOW(1 + 2);
    SHOW(10 - 3 - 2);
    SHOW(10-3+2);
}
