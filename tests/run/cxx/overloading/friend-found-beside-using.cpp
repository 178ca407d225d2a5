// A using-declaration in a block, unlike a function's own declaration there, lets the arguments find more functions.
namespace library {
struct Open { friend int weight(Open); };
int weight(Open) { return 1; }
struct Hidden { friend int weight(Hidden) { return 2; } };
int weight(...) { return 3; }
}

int with_using() { using library::weight; return weight(library::Hidden()); }
namespace library { int with_declaration() { int weight(...); return weight(Hidden()); } }

int main() { return with_using() == 2 && library::with_declaration() == 3 ? 0 : 1; }
