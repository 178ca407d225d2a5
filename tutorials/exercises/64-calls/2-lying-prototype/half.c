double half(double amount) {
    return amount / 2;
}
