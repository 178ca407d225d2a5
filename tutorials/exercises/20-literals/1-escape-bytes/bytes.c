#include <stdio.h>

static void show(const char *text) {
    for (; *text; text++)
        printf("%02x ", (unsigned char)*text);
    printf("\n");
}

int main(void) {
    show("A\n");
    show("\1011");
    show("\\x41");
    show("\u00e9");
    return 0;
}
