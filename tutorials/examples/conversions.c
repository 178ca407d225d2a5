/* rcc --dump-stage=ast,scopes conversions.c */
#include <stdio.h>

int main(void) {
    int debt = -1;
    unsigned savings = 1;
    puts(debt < savings ? "as expected" : "the debt is larger");
}
