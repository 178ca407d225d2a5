void order(int table, double tip, int cups, int sugar, double price, int spoons);

void call(void) {
    order(11, 0.5, 33, 44, 3.5, 66);
}
