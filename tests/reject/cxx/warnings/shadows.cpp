// flags: -Wshadow
template <class... T> int sum(T... all) { return (all + ...); }
int total(int (&grid)[2][2], int n) {
    for (auto &row : grid)
        for (int n : row) // warning: this `n` hides another
            return sum(n, n);
    return n;
}
