#include <cassert>
#include <cstddef>
struct Tag {};
void *operator new(std::size_t, Tag, void *place) { return place; }
int main() {
    int storage = 0;
    int *made = new (Tag(), &storage) int(7);
    assert(made == &storage && storage == 7);
    static_assert(sizeof(Tag(), 1L) == sizeof(long));
}
