struct Left { int left = 1; };
struct Right { int right = 2; };
struct Both : Left, Right { int own = 3; };
struct Hidden : Left, private Right {};
enum class Colour : char { red, green };
struct Meters { explicit operator int() const { return 7; } };
int twice(int n) { return 2 * n; }
double twice(double) { return 0; }

int main() {
    Both both;
    Right *right = &both, *null = nullptr;
    if (static_cast<Both *>(right) != &both || static_cast<Both *>(null) != nullptr) return 1;
    if (static_cast<Both &>(*right).own != 3 || (void *)reinterpret_cast<Both *>(right) == &both) return 2;
    Hidden hidden;
    if (((Right &)hidden).right != 2) return 3;
    const Right *read_only = right;
    const_cast<Right *>(read_only)->right = 9;
    if (((Both *)read_only)->right != 9) return 4;
    if (static_cast<int>(Colour::green) != 1 || Colour(0) != Colour::red || int(Meters()) != 7) return 5;
    if (static_cast<int (*)(int)>(twice)(4) != 8) return 6;
    float one = 1;
    return reinterpret_cast<unsigned char (&)[4]>(one)[3] == 0x3f ? 0 : 7;
}
