#include <stdio.h>
#include <stdlib.h>

static char *at;

/* So far, an expression is one number. */
static int expression(void) {
    return strtol(at, &at, 10);
}

int main(void) {
    char line[1024];
    while ((at = fgets(line, sizeof line, stdin)))
        printf("%d\n", expression());
    return 0;
}
