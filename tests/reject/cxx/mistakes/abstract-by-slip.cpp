struct Shape { virtual double area() const = 0; };
struct Square : Shape { double area() { return 1; } };
int main() { Square s; } // error: this variable cannot have the type `Square`, which is
// advice: its `const` differ
