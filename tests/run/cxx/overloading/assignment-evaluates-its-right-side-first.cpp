int order;
struct Cell {
    Cell &operator+=(int) { return *this; }
    Cell &operator<<(int) { return *this; }
} cell;
Cell &left() { order = order * 10 + 1; return cell; }
int right() { order = order * 10 + 2; return 0; }

int main() {
    left() += right();
    left() << right();
    return order != 2112;
}
