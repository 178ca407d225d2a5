extern "C" int printf(const char *, ...);

struct Named { virtual const char *name() const { return "named"; } virtual ~Named() { printf("~named\n"); } };
struct Shape { int sides = 0; virtual Shape *self() = 0; virtual ~Shape() = default; };
struct Square final : Named, Shape {
    Square() { sides = 4; }
    const char *name() const override { return "square"; }
    const char *name() { return "not an overrider"; }
    Square *self() override { return this; }
};

int main() {
    Square *square = new Square;
    Named *named = square;
    Shape *shape = square;
    printf("%s %d %d\n", named->name(), shape->self()->sides, shape->self() == shape); // stdout: square 4 1
    delete shape; // stdout: ~named
}
