unsigned fibonacci(unsigned n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
int mixed(int n) { return n == 0 ? 1 : n % 2 ? 2 * mixed(n - 1) : 3 + mixed(n - 1); }
int difference(int n) { return n == 0 ? 0 : n - difference(n - 1); }

int main(void) {
    return (fibonacci(20) != 6765) | (mixed(5) != 26) << 1 | (difference(5) != 3) << 2;
}
