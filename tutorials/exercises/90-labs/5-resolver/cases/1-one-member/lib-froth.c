int froth(void) {
    return 0;
}
