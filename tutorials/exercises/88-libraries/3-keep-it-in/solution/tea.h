__attribute__((visibility("hidden"))) int discount(void);
int price_of_tea(void);
