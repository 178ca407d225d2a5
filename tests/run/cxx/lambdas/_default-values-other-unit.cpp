template <class T> struct Pair {
    int first = [] { static int count = 10; return ++count; }();
    int second = [] { static int count = 20; return ++count; }();
    Pair(int) : first(0) {}
    Pair(char) : second(0) {}
    static int one(int value = [] { return 1; }()) { return value; }
    static int two(int value = [] { return 2; }()) { return value; }
};

int other_unit() { return Pair<int>(0).second + Pair<int>::two(); }
