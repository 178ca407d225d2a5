#include <stdio.h>
#include <stdlib.h>

int with_tax(int cents);
int tip(int cents);

int main(int count, char **words) {
    int cents = count > 1 ? atoi(words[1]) : 900;
    printf("%d\n", with_tax(cents) + tip(cents));
    return 0;
}
