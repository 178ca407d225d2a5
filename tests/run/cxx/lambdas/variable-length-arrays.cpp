#include <stdio.h>

template <class T> T last(int count) {
    T values[count];
    [&] { for (T &value : values) value = 6; }();
    return values[count - 1];
}

int main(int argc, char **) {
    int rows = argc + 1, columns = argc + 2;
    int grid[rows][columns];
    auto set = [&grid](int row, int column, int value) { grid[row][column] = value; };
    auto fill = [&](auto self, int cell) -> void {
        if (cell == rows * columns) return;
        set(cell / columns, cell % columns, cell);
        self(self, cell + 1);
    };
    fill(fill, 0);
    auto total = [&] {
        return [&] {
            int sum = 0;
            for (auto &row : grid) for (int cell : row) sum += cell;
            return sum;
        }();
    };
    auto second = grid + 1;
    typedef char Line[columns];
    printf("%d %zu\n", total(), [&] { return sizeof grid; }()); // stdout: 15 24
    printf("%d %zu\n", [=] { return second[-1][2]; }(), [&] { Line line; return sizeof line; }()); // stdout: 2 3
    printf("%d\n", last<int>(rows)); // stdout: 6
}
