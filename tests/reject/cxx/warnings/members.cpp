// flags: -Wall
#include <iostream>
#include <string>
struct Pet {
    std::string name;
    int age = 1, legs;
    Pet(std::string name) { name = name; } // warning: assigns the parameter `name` to itself
    Pet(int n) : legs(n), age(legs) {} // warning: `age` is initialized before `legs`
    Pet(char) : legs(4), name("Rex") {} // warning: `name` is initialized before `legs`
    Pet(double) : name("Rex"), legs{4} {}
    void set(int age) { age = age; } // warning: assigns the parameter `age` to itself
    void reset(int age) { this->age = age; }
};
struct Kennel {
    Kennel() : size(1) {}
    std::string sign{};
    int size;
};
bool ask(std::string answer, int a, int b) {
    std::cin >> a, b; // warning: nothing is done with this
    return answer == "yes" || "Yes"; // warning: compared with nothing
}
