int brew(void);

int rinse(void) {
    return brew();
}
