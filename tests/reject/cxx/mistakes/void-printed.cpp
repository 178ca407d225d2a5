#include <iostream>
void greet() { std::cout << "hi"; }
int main() { std::cout << greet(); } // error: no `operator<<` takes
// advice: gives no value
