int grind(void) {
    return 1;
}
