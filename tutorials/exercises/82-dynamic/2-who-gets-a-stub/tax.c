int with_tax(int cents) {
    return cents + cents / 5;
}

int tip(int cents) {
    return cents / 10;
}
