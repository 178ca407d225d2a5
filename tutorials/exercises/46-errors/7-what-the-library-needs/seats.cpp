#include <cstdio>
#include <set>

struct Seat {
    int row, number;
};

int main() {
    std::set<Seat> taken;
    taken.insert({1, 2});
    taken.insert({1, 3});
    taken.insert({1, 2});
    std::printf("%zu\n", taken.size());
}
