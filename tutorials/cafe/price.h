#ifndef PRICE_H
#define PRICE_H

#define TAX_PERCENT 20
#define PERCENT(part, whole) ((whole) * (part) / 100)

struct item {
    char size;
    int cents;
    short count;
};

extern int sales;
int total(const struct item *items, int length);

#endif
