int one(void) { return 1; }
int price(void) { return 350; }
int minus_two(void) { return -2; }
