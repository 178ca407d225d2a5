static int brew(void) {
    return 0;
}

int antique(void) {
    return brew();
}
