int opened;
static int till;

int sell(void) {
    static int sold;
    extern int stock;
    return opened + till + ++sold + --stock;
}
