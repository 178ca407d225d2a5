int grind(void);

int wash(void) {
    return grind();
}
