// flags: -fconstexpr-steps=5000 -fconstexpr-depth=20
constexpr int forever() { int n = 0; while (n >= 0) n ^= 1; return n; }
constexpr int depth(int n) { return n ? 1 + depth(n - 1) : 0; }

constexpr int a = forever(); // error: limit of 5000 steps
constexpr int b = depth(19);
constexpr int c = depth(20); // error: limit of 20
