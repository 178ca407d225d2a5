#include <stdio.h>

#ifndef TAX
#define TAX 20
#endif

int main(void) {
    printf("%d\n", 100 + TAX);
    return 0;
}
