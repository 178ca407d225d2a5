struct item {
    char size;
    long cents;
    int count;
};

int count_of(struct item *items, long i) {
    return items[i].count;
}
