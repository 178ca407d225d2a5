#include <assert.h>
struct pair { int a, b; };
#define CHECK(storage) { \
    storage struct pair afresh[1] = {{1, 2}, [0] = {3}}, kept[1] = {{1, 2}, [0].a = 3}; \
    storage union { int whole; char part; struct pair pair; } switched = {.whole = -1, .part = 1}, same = {.pair.a = 1, .pair.b = 2}; \
    storage struct pair ranges[4] = {[1] = {8, 9}, [0 ... 2] = {1}, [1 ... 2].b = 2, 3}; \
    assert(afresh[0].b == 0 && kept[0].b == 2 && switched.whole == 1 && same.pair.a == 1); \
    assert(ranges[0].a == 1 && ranges[0].b == 0 && ranges[1].a == 1 && ranges[1].b == 2 && ranges[3].a == 3); }
int main(void) {
    CHECK(static) CHECK(auto)
    int calls = 0, grid[2][3] = {[0 ... 1][1 ... 2] = ++calls};
    assert(calls == 1 && grid[0][0] == 0 && grid[0][1] == 1 && grid[1][2] == 1);
}
