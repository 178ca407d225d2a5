int grind(void);

int pour(void) {
    return grind();
}
