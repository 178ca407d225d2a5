struct Padding { long unused = 0; };
struct Counter {
    int first = 1, second = 2;
    int add(int n) { return second += n; }
    virtual int kind() const { return 1; }
};
struct Special : Padding, Counter { int kind() const override { return 2; } };

int Counter::*null_field;
int (Special::*adjusted)(int) = &Counter::add;

int main() {
    Special special, *pointer = &special;
    int Special::*field = &Counter::second;
    special.*field = 5;
    if ((pointer->*adjusted)(2) != 7 || null_field || !field) return 1;
    int (Counter::*kind)() const = &Counter::kind;
    if ((special.*kind)() != 2 || kind == nullptr) return 2;
    return static_cast<int Counter::*>(field) == &Counter::second ? 0 : 3;
}
