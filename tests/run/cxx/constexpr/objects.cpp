template <int N> struct Primes {
    int values[N] = {};
    constexpr Primes() {
        int count = 0;
        for (int n = 2; count < N; ++n) {
            bool is_prime = true;
            for (int *p = values; p != values + count; ++p) is_prime &= n % *p != 0;
            if (is_prime) values[count++] = n;
        }
    }
    constexpr const int &operator[](int index) const { return values[index]; }
};
constexpr Primes<10> primes;
static_assert(primes[9] == 29);

struct Tag {};
struct Base { int id; constexpr Base(int id) : id(id) {} };
struct Knot : Tag, Base {
    const Knot *self = this;
    unsigned small : 3;
    constexpr Knot() : Base(7), small(0) { small = id + 2; }
};
constexpr Knot knot;
static_assert(knot.self == &knot && knot.small == 1);
static_assert(static_cast<const Knot &>(static_cast<const Base &>(knot)).self->id == 7);

struct Either {
    union { char none; double some; };
    constexpr Either(double value) : some(value) {}
};
static_assert(Either(1.5).some == 1.5);

constexpr void swap(Base &a, Base &b) { Base saved = a; a = b; b = saved; }
constexpr int swapped() { Base a = 1, b = 2; swap(a, b); return a.id * 10 + b.id; }
static_assert(swapped() == 21);

constexpr const int &kept = 6 * 7;
static_assert(kept == 42);
int main() { return primes[4] == 11 && knot.self == &knot && kept == 42 ? 0 : 1; }
