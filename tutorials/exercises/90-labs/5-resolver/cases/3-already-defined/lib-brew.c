int grind(void);

int brew(void) {
    return grind();
}
