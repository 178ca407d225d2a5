// flags: -std=c++14
struct Point { int x, y; };
struct Limits {
    static const int low = 1, high = 9;
    static constexpr double half = 0.5;
    static constexpr const char *name = "limits";
    static constexpr Point corner{3, 4};
};

int main(int count, char **) {
    int chosen = count > 5 ? Limits::low : Limits::high;
    return chosen == 9 && Limits::half < 1 && *Limits::name == 'l' && Limits::corner.y == 4 ? 0 : 1;
}
