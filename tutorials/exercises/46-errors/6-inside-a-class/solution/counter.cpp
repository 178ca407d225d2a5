#include <cstdio>

class Counter {
    int count = 0;

public:
    void add();
    int total() const { return count; }
};

void Counter::add() { count++; }

void show(const Counter &counter) { std::printf("%d\n", counter.total()); }

int main() {
    Counter counter;
    counter.add();
    counter.add();
    show(counter);
}
