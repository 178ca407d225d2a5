#include <stdio.h>
#include <string.h>

static char text[1 << 16], logical[1 << 16];

/* The newline that a backslash here would remove, if there is one. */
static const char *spliced_newline(const char *at) {
    if (*at != '\\')
        return NULL;
    at += 1 + strspn(at + 1, " \t");
    return *at == '\n' ? at : NULL;
}

int main(void) {
    fread(text, 1, sizeof text - 1, stdin);
    int first = 1, line = 1, length = 0;
    for (const char *at = text;; at++) {
        const char *newline = spliced_newline(at);
        if (newline) {
            at = newline;
            line++;
        } else if (*at && *at != '\n') {
            logical[length++] = *at;
        } else {
            if (line > first)
                printf("%d-%d %.*s\n", first, line, length, logical);
            if (!*at)
                return 0;
            first = ++line;
            length = 0;
        }
    }
}
