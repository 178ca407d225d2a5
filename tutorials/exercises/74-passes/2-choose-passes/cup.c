static int doubled(int cents) {
    return cents + cents;
}

int two_large(void) {
    return doubled(350);
}
