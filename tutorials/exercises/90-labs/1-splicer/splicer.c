#include <stdio.h>

static char text[1 << 16];

int main(void) {
    fread(text, 1, sizeof text - 1, stdin);
    int line = 1;
    for (const char *at = text; *at; at++) {
        /* Gather each logical line here, and print it if it took several physical ones. */
        if (*at == '\n')
            line++;
    }
    return 0;
}
