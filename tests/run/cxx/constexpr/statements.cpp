constexpr int collatz(long n) {
    int steps = 0;
    while (n != 1) {
        n = n % 2 ? 3 * n + 1 : n / 2;
        ++steps;
    }
    return steps;
}

constexpr int score(int n) {
    int total = 0;
    switch (n) {
    case 1: total += 1; [[fallthrough]];
    case 2: total += 10; break;
    default: return -1;
    }
    do { if (total > 10) break; total += 100; continue; } while (false);
    for (int rest = n; int digit = rest % 10; rest /= 10) total += digit * 1000;
    return total;
}

constexpr long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static_assert(collatz(27) == 111);
static_assert(score(1) == 1011 && score(2) == 2110 && score(3) == -1);
static_assert(fibonacci(25) == 75025);
int main() { return collatz(1); }
