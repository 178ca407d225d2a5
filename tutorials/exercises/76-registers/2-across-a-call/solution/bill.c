void ring_bell(void);

int bill(int coffee, int cake, int tip) {
    int sum = coffee + cake + tip;
    ring_bell();
    return sum;
}
