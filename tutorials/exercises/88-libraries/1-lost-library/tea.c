int price_of_tea(void) {
    return 200;
}
