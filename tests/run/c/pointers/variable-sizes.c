#include <assert.h>
#include <stdint.h>

static int corner(int rows, int columns, int grid[rows][columns]) { return grid[rows - 1][columns - 1]; }

int main(void) {
    int n = 3;
    typedef int row[n + 2];
    row grid[n];
    _Alignas(64) char aligned[n];
    n = 100;
    assert(sizeof(row) == 5 * sizeof(int) && sizeof grid == 3 * sizeof(row) && (uintptr_t)aligned % 64 == 0);

    grid[2][4] = 8;
    row *p = grid;
    p++, p += 1;
    assert(p - grid == 2 && (*p)[4] == 8 && corner(3, 5, grid) == 8);
}
