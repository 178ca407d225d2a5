#include <stdio.h>

const char *days[] = {
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
};

int main(void) {
    printf("%zu days\n", sizeof days / sizeof *days);
}
