#include <stdio.h>
#define SHOW(e) printf("%s => %d\n", #e, e)

int main(void) {
    SHOW(1 + 2 * 3);
    SHOW(2 * 3 + 1);
    SHOW(100 / 5 / 2);
    SHOW(900 * 20 / 100 % 7);
}
