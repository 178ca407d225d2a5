#include <iostream>
struct Bag { int size(); };
void count() { for (int i = 0, i < 3, i++) {} } // error: expected `;` between the three parts
void size(Bag bag) { std::cout << bag.size; } // error: no `operator<<` // advice: write `()` after its name
void colon() { std:cout << 1; } // error: `cout` is not declared // advice: with two colons
using namespace std;
void digit() { cout << end1; } // error: `end1` is not declared // advice: did you mean `std::endl`
int zero() { retrun 0; } // error: `retrun` is not declared // advice: did you mean `return`
puts("done"); // error: a call can stand only in a function
