#include "price.h"

int sales;

static int with_tax(int cents) {
    return cents + \
        PERCENT(TAX_PERCENT, cents);
}

int total(const struct item *items, int length) {
    int sum = 0;
    for (int i = 0; i < length; i++)
        sum += items[i].cents * items[i].count;
    sales++;
    return with_tax(sum);
}
