#include <ctype.h>
#include <stdio.h>

static char text[1 << 16];

int main(void) {
    fread(text, 1, sizeof text - 1, stdin);
    for (const char *at = text; *at;) {
        const char *start = at++;
        if (isspace((unsigned char)*start))
            continue;
        /* This takes every character for a punctuator. Move `at` to the end of the real token. */
        printf("punctuator %.*s\n", (int)(at - start), start);
    }
    return 0;
}
