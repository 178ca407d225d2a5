#include <cstdio>

struct Drink {
    const char *name;
    Drink(const char *name) : name(name) {}
};

void order(Drink drink) { std::printf("one %s\n", drink.name); }
void order(bool to_go) { std::puts(to_go ? "to go" : "to stay"); }
