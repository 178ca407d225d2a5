int first(void) __attribute__((alias("second")));
int second(void) __attribute__((alias("third")));
int third(void) { return 3; }
int main(void) { return first() + second() - 6; }
