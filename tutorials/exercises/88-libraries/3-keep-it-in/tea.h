int discount(void);
int price_of_tea(void);
