constexpr unsigned long long operator""_km(unsigned long long n) { return n * 1000; }
constexpr long double operator""_km(long double n) { return n * 1000; }
constexpr char operator""_first(const char *digits) { return digits[0]; }
template <char... Digits> constexpr int operator""_count() { return sizeof...(Digits); }
constexpr unsigned long operator""_size(const char *, unsigned long size) { return size; }
constexpr int operator""_next(char c) { return c + 1; }

static_assert(1'000_km == 1000000 && 0.5_km == 500 && 0x10_km == 16000);
static_assert(42_first == '4' && 1.25_count == 4);
static_assert("ab" "c"_size == 3 && R"(\n)"_size == 2 && 'a'_next == 'b');
int main() { return not (true and 1 bitand 1); }
