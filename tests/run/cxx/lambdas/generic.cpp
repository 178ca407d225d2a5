template <class... T> int sum_each(T... values) {
    auto all = [=] { return (values + ...); };
    auto scaled = [&](auto factor) { return ((values * factor) + ...); };
    return all() + scaled(2) + ([&] { return values; }() + ...);
}
template <class T> struct Holder {
    T held;
    auto adder() { return [this](auto n) { return held + n; }; }
};

int main() {
    int base = 10;
    auto curry = [base](auto a) { return [=](auto b) { return base + a + b; }; };
    auto count = [](auto &&...all) { return sizeof...(all); };
    auto factorial = [](auto self, int n) -> int { return n ? n * self(self, n - 1) : 1; };
    double (*twice)(double) = [](auto n) { return n + n; };
    constexpr auto square = [](auto n) { return n * n; };
    static_assert(square(4) == 16);
    Holder<int> holder{5};
    return !(curry(1)(2.5) == 13.5 && count(1, 'a', base) == 3 && factorial(factorial, 4) == 24 && twice(1.5) == 3 &&
             sum_each(1, 2) == 12 && holder.adder()(1) == 6);
}
