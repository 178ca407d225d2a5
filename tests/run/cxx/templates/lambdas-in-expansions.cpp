template <class... T> int total(T... values) {
    int sum = 0;
    ([&] { sum += values; }(), ...);
    ([&] { sum += sizeof(T); }(), ...);
    return sum + [=](auto... factors) { return (0 + ... + (values * factors)); }(values...);
}
int main() { return total(1, char(2)) != 3 + 5 + 5; }
