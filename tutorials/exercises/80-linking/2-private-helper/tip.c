int rounded(int cents) {
    return (cents + 49) / 50 * 50;
}

int tip(int cents) {
    return rounded(cents / 10);
}
