void ring_bell(void);

int bill(int coffee, int cake, int tip) {
    ring_bell();
    return coffee + cake + tip;
}
