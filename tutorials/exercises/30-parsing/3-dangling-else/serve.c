#include <stdio.h>

void serve(int is_open, int has_beans) {
    printf("%d %d:", is_open, has_beans);
    if (is_open)
        if (has_beans)
            printf(" coffee");
    else
        printf(" closed");
    printf("\n");
}

int main(void) {
    serve(1, 1);
    serve(1, 0);
    serve(0, 1);
    serve(0, 0);
    return 0;
}
