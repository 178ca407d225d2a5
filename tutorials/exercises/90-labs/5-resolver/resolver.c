#include <stdio.h>

int main(void) {
    char line[256], kind[64], name[64];
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "%63s %63s", kind, name) == 2) {
            /* A symbol of the current file. */
        } else {
            /* A new file, whose name is in `kind`. */
        }
    }
    return 0;
}
