int brew(void) {
    return 0;
}
