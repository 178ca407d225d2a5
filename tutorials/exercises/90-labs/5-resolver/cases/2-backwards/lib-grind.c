int grind(void) {
    return 0;
}
