// flags: _default-values-other-unit.cpp
// Each unit needs other default values of one class, and the linker must not take their lambdas for one another.
template <class T> struct Pair {
    int first = [] { static int count = 10; return ++count; }();
    int second = [] { static int count = 20; return ++count; }();
    Pair(int) : first(0) {}
    Pair(char) : second(0) {}
    static int one(int value = [] { return 1; }()) { return value; }
    static int two(int value = [] { return 2; }()) { return value; }
};

int other_unit();

struct Plain {
    int get(int value = [] { struct Local { static int three() { return 3; } }; return Local::three(); }()) { return value; }
};

int main() {
    int here = Pair<int>('c').first + Pair<int>::one();
    return here == 12 && other_unit() == 23 && Plain().get() == 3 ? 0 : 1;
}
