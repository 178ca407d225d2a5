struct cell {
    int weight;
    char kind;
    char is_seen;
};
