struct Counter {
    int count = 1;
    int through_this() { return [this] { return ++count; }(); }
    int on_a_copy() { return [*this]() mutable { return count += 10; }(); }
    int nested() { return [=] { return [&] { return count; }(); }(); }
};
int global = [] { return 3; }();

int main() {
    int copied = 1, shared = 2, array[2] = {3, 4};
    const int constant = 5;
    auto read = [copied, &shared, array, doubled = copied * 2] { return copied + shared + array[1] + doubled; };
    copied = shared = array[1] = 100;
    if (read() != 107) return 1;
    if ([] { char buffer[constant]; return sizeof buffer + constant; }() != 10) return 2;
    if ([&] { return &constant; }() != &constant) return 3;
    auto next = [n = 0]() mutable { return ++n; };
    next();
    int (*plain)(int) = [](int n) { return n + 1; };
    Counter counter;
    return !(next() == 2 && plain(1) == 2 && counter.through_this() == 2 && counter.on_a_copy() == 12 &&
             counter.nested() == 2 && global == 3);
}
