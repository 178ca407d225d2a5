int base(void) { return 100; }
static int milk(void) { return 10; }
__attribute__((visibility("hidden"))) int sugar(void) { return 1; }

int price_of_tea(void) {
    return base() + milk() + sugar();
}
