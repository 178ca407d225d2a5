#include <cstdio>

struct Machine {
    virtual void brew() = 0;
    ~Machine() { std::puts("power off"); }
};

struct Espresso : Machine {
    void brew() override { std::puts("espresso"); }
    ~Espresso() { std::puts("steam let out"); }
};
