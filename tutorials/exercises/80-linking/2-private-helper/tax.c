int rounded(int cents) {
    return cents / 10 * 10;
}

int tax(int cents) {
    return rounded(cents / 5);
}
