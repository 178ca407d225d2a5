struct Three { operator short() const { return 3; } };
struct Text { operator const char *() const { return "text"; } };
struct Counter {
    int count = 0;
    operator int &() { return count; }
};
struct Flag { explicit operator bool() const { return true; } };
enum class Colour { red, green };
struct Paint { operator Colour() const { return Colour::green; } };

int main() {
    if (Three() * Three() != 9 || Three() + 0.5 != 3.5 || (1 << Three()) != 8 || -Three() != -3) return 1;
    if (*Text() != 't' || Text()[1] != 'e' || *(Text() + Three()) != 't' || Text() == nullptr) return 2;
    Counter counter;
    ++counter;
    counter++;
    counter += Three();
    int sum = 1;
    sum *= counter;
    if (sum != 5 || !Flag() || !(Flag() && Three())) return 3;
    return Paint() != Colour::green;
}
