#include <stdio.h>

#include <tea.h>

int main(void) {
    printf("%d\n", CUPS * TEA);
    return 0;
}
