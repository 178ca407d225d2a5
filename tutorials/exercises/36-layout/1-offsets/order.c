struct order {
    char size;
    double price;
    short count;
    int table;
    char paid;
};
