// A call finds the functions that go with its arguments' classes, bases and template arguments.
namespace shapes {
struct Shape { friend int hidden(Shape) { return 1; } };
enum Colour { red };
int name(const Shape &) { return 2; }
int name(Colour) { return 3; }
template <class T> int inside(T) { return 4; }
}
struct Square : shapes::Shape {};
template <class T> struct Box {};
int (name)(int) { return 5; }

struct Top { int which() { return 1; } };
struct Left : virtual Top { int which() { return 2; } };
struct Right : virtual Top {};
struct Bottom : Left, Right {};

int main() {
    return !(hidden(Square()) == 1 && name(Square()) == 2 && name(shapes::red) == 3 && inside(Box<shapes::Shape *>()) == 4 &&
             (name)(shapes::red) == 5 && Bottom().which() == 2);
}
