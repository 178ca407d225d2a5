#include <stdio.h>

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin)) {
        /* Remember what the directives say, and expand the other lines. */
        if (line[0] != '#')
            fputs(line, stdout);
    }
    return 0;
}
