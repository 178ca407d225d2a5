struct cell {
    char kind;
    int weight;
    char is_seen;
};
