// flags: -std=c23
#include <assert.h>
#include <stddef.h>
constexpr int SIZE = 1'0 + 0b10;
constexpr struct { int rows; } shape = {3};
enum colour : unsigned char { RED, GREEN };
enum mixed { SMALL, LARGE = 1L << 40 };
static_assert(sizeof(enum colour) == 1 && sizeof RED == 1 && sizeof SMALL == 8 && alignof(nullptr_t) == 8);
[[nodiscard, gnu::const]] static int first(int n, [[maybe_unused]] int) { return n; }
int main() {
    int list[SIZE] = {}, rows[shape.rows] = {1};
    auto half = 0.5f;
    static auto const text = "hi";
    typeof_unqual(SIZE) changing = 1;
    bool yes = text, no = nullptr;
    switch (changing++) { case SIZE: [[fallthrough]]; default: int declared_after_label; }
    assert(sizeof list == 48 && rows[0] == 1 && sizeof half == 4 && yes == true && !no && text != nullptr);
    return first(0, 1);
end:
}
