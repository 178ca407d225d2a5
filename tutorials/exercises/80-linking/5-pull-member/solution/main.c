#include <stdio.h>

extern int banner_count;
int *keeps_banner = &banner_count;

int main(void) {
    puts("open");
    return 0;
}
