#include <stdio.h>

int is_blank(const char *text) {
    return (text == NULL) | (text[0] == 0);
}

int main(void) {
    printf("%d %d %d\n", is_blank(NULL), is_blank(""), is_blank("tea"));
    return 0;
}
