#include <initializer_list>
int alive;
struct Base { int value = 4; };
struct Counted : Base {
    int numbers[2] = {1, 2};
    Counted() { ++alive; }
    ~Counted() { --alive; }
};
struct Holder { const Counted &held; };
const Counted &through(const Counted &it) { return it; }
const Counted &lasting = Counted();

int main() {
    {
        const Base &base = Counted();
        int &&member = Counted().value;
        const Counted &cast = static_cast<Counted &&>(Counted());
        Holder holder{Counted()};
        std::initializer_list<Counted> list{{}, {}};
        if (alive != 7 || base.value + member + cast.value + holder.held.value != 16 || list.size() != 2) return 1;
        through(Counted());
        if (alive != 7) return 2;
    }
    return alive != 1 || lasting.numbers[1] != 2;
}
