// Each copy of a loop's body uses the result of its own call.
extern "C" int printf(const char *, ...);

struct Guard {
    ~Guard() { printf("done\n"); }
};

__attribute__((noinline)) int square(int n) {
    if (n > 9) throw n;
    return n * n;
}

int main() {
    Guard guard;
    int sum = 0;
    for (int i = 1; i < 4; i++) sum = 10 * sum + square(i);
    printf("%d\n", sum); // stdout: 149
} // stdout: done
