#include <initializer_list>
struct Box {
    int how;
    Box() : how(0) {}
    Box(int, int) : how(1) {}
    Box(const char *) : how(2) {}
    Box(std::initializer_list<int> items) : how(10) { for (int item : items) how += item; }
};
struct Tree {
    int leaves = 1;
    Tree(int) {}
    Tree(std::initializer_list<Tree> children) : leaves(0) { for (const Tree &child : children) leaves += child.leaves; }
};
enum class Byte : unsigned char {};

int main() {
    if (Box{}.how != 0 || Box(1, 2).how != 1 || Box{1, 2}.how != 13 || Box{"text"}.how != 2) return 1;
    Tree tree = {1, {2, 3}, {{4, {5, 6}}, 7}};
    constexpr long fits = 200;
    unsigned char narrow{fits};
    return tree.leaves != 7 || int(Byte{42}) != 42 || narrow != 200;
}
