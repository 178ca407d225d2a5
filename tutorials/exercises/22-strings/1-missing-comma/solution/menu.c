#include <stdio.h>

static const char *drinks[] = {
    "espresso",
    "latte",
    "mocha",
    "tea",
};

int main(void) {
    int count = sizeof drinks / sizeof drinks[0];
    for (int i = 0; i < count; i++)
        puts(drinks[i]);
    return 0;
}
