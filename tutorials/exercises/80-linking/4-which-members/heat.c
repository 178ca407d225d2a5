int heat(void) {
    return 2;
}
