#include <stdio.h>
#include <stdlib.h>

const char *label(int table) {
    char text[16];
    const char *result = text;
    snprintf(text, sizeof text, "table %d", table);
    return result;
}

int main(void) {
    const char *first = label(1);
    const char *second = label(2);
    printf("%s, %s\n", first, second);
    return 0;
}
