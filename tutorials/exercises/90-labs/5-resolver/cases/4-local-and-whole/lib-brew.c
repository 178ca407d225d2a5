int brew(void) {
    return 0;
}

int rinse(void);

int descale(void) {
    return rinse();
}
