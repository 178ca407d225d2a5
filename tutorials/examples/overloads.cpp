#include <cstdio>

struct Cents {
    int count;
    Cents(int count) : count(count) {}
    ~Cents() { std::puts("spent"); }
};

void pay(double euros) { std::printf("%g euros\n", euros); }
void pay(Cents cents) { std::printf("%d cents\n", cents.count); }

int main() {
    pay(350); // which one?
    pay(Cents(350));
}
