int heat(void);

int froth(void) {
    return heat() + 1;
}
