// A virtual base is shared, and calls from constructors and destructors stop at the class being built.
extern "C" int printf(const char *, ...);
struct Top {
    int value = 7;
    virtual const char *name() { return "top"; }
    virtual Top *self() { return this; }
    virtual ~Top() {}
};
void show(Top *top) { printf("%s %d;", top->name(), top->value); }
struct Left : virtual Top {
    long left = 1;
    Left() { show(this); }
    ~Left() { show(this); }
    const char *name() override { return "left"; }
};
struct Right : virtual Top {
    long right = 2;
    Right() { show(this); }
    Right *self() override { return this; }
};
struct Bottom : Left, Right {
    Bottom() { show(this); }
    const char *name() override { return "bottom"; }
};
int main() {
    Top *top = new Bottom;
    Right *none = nullptr;
    printf("\n%d %ld %d %lu\n", top->self() == top, dynamic_cast<Right *>(top)->right, !static_cast<Top *>(none), sizeof(Bottom));
    delete top;
    printf("\n");
}
// stdout: left 7;top 7;bottom 7;
// stdout: 1 2 1 48
// stdout: left 7;
