struct order {
    double price;
    int table;
    short count;
    char size;
    char paid;
};
