// A member template needs `template` before its name only if the type of its object depends on a parameter.
#include <typeinfo>

struct Cell {
    int size;
    template <int Scale> int times() const { return size * Scale; }
    static Cell unit() { return {1}; }
};
Cell cells[2] = {{2}, {3}};
Cell *cell_for(const std::type_info &) { return cells; }

template <class T, int N> struct User {
    static constexpr int count = 2;
    static const int table[count];

    int sum(T value) {
        auto unit = Cell::unit();
        auto found = cell_for(typeid(T));
        int total = unit.times<1>() + found->times<10>() + cells[N].times<100>() + cells[int(value)].times<1000>();
        for (auto &cell : cells) total += cell.times<10000>();
        return cells[sizeof(T) % 2].size < N || total > (0) ? total : 0;
    }
};
template <class T, int N> const int User<T, N>::table[User<T, N>::count] = {4, 5};

int main() { return User<char, 1>().sum(0) == 52321 && User<char, 1>::table[1] == 5 ? 0 : 1; }
