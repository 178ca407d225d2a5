struct Pair {
    int first, second;
    constexpr int sum() const { return first + second; }
};
constexpr Pair pair{3, 4};
constexpr int Pair::*field = &Pair::second, Pair::*nothing{};
constexpr auto method = &Pair::sum;
static_assert(pair.*field == 4 && (pair.*method)() == 7 && !nothing && method != nullptr);

template <int Pair::*Field> constexpr int get() { return pair.*Field; }
static_assert(get<field>() == 4);

constexpr int count_to(int limit) {
    int count = 0;
    auto step = [&count, limit](auto by) { return (count += by) < limit; };
    while (step(2)) {}
    return count;
}
static_assert(count_to(7) == 8);
constexpr int (*negate)(int) = [](int n) { return -n; };
static_assert(negate(2) == -2);
int main() { return (pair.*method)() - 7; }
