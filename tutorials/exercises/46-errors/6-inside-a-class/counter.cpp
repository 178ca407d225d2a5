#include <cstdio>

class Counter {
    int count = 0;
    void add();
    int total() { return count; }
};

void add() { count++; }

void show(const Counter &counter) { std::printf("%d\n", counter.total()); }

int main() {
    Counter counter;
    counter.add();
    counter.add();
    show(counter);
}
