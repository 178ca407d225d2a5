#include <stdio.h>

void label(char *text, size_t size, int table) {
    snprintf(text, size, "table %d", table);
}

int main(void) {
    char first[16], second[16];
    label(first, sizeof first, 1);
    label(second, sizeof second, 2);
    printf("%s, %s\n", first, second);
    return 0;
}
