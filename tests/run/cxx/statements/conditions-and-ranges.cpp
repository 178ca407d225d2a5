// stdout: +2 body step -2 +1 body step -1 +0 -0 | 1 2 3 | 4 5 | 0 1 | one
extern "C" int printf(const char *, ...);
struct Noisy {
    int n;
    Noisy(int n) : n(n) { printf("+%d ", n); }
    ~Noisy() { printf("-%d ", n); }
    explicit operator bool() const { return n; }
};
struct Pair { int items[2]; const int *begin() const { return items; } const int *end() const { return items + 2; } };
namespace counting {
struct UpTo { int end; };
struct At { int n; int operator*() { return n; } void operator++() { ++n; } bool operator!=(int end) { return n != end; } };
At begin(UpTo) { return {0}; }
int end(UpTo it) { return it.end; }
}
enum class Digit { zero, one };

int main() {
    for (int n = 2; Noisy noisy = n; printf("step "), --n) { printf("body "); continue; }
    printf("| ");
    int array[] = {0, 1, 2};
    for (int &n : array) printf("%d ", ++n);
    printf("| ");
    for (auto n : Pair{{4, 5}}) printf("%d ", n);
    printf("| ");
    for (int n : counting::UpTo{2}) printf("%d ", n);
    if constexpr (sizeof(int) == 4) printf("| "); else return 1;
    switch (auto digit = Digit::one; digit) { case Digit::zero: return 2; case Digit::one: printf("one\n"); }
    if (int n = array[0]; n != 1) return 3; else if (int m = n - 1) return m;
}
