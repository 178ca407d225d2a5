#include <stdio.h>

int banner_count;

__attribute__((constructor)) static void banner(void) {
    printf("banner %d\n", ++banner_count);
}
