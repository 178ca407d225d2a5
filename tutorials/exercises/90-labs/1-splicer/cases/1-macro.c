int before;
#define TAX \
20
int after;
