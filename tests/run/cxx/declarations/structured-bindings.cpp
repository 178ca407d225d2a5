namespace std {
template <class T> struct tuple_size;
template <unsigned long I, class T> struct tuple_element;
}
struct Point { int x; mutable long y; };
struct Derived : Point {};
struct Hidden {
    template <unsigned long I> int get() const { return I + 7; }
};
template <> struct std::tuple_size<Hidden> { static const unsigned long value = 2; };
template <unsigned long I> struct std::tuple_element<I, Hidden> { using type = int; };

auto [first, second] = Point{1, 2};
static union { int whole; unsigned char bytes[4]; };
template <class T> long total(T value) { auto &[a, b] = value; return a + b; }

int main() {
    int array[] = {3, 4};
    auto [copy, other] = array;
    auto &[same, last] = array;
    array[0] = 5;
    const auto [x, y] = Derived{{6, 7}};
    y += 1;
    auto [seven, eight] = Hidden();
    union { int number; char low; };
    number = whole = 0x102;
    return !(first + second == 3 && copy == 3 && other == last && same == 5 && x + y == 14 && seven + eight == 15 &&
             total(Point{1, 1}) == 2 && low == 2 && bytes[1] == 1);
}
