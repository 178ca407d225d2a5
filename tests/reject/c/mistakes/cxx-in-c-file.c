#include <iostream> // error: cannot find the header `<iostream>`
int main() { std::cout << "hi\n"; }
// advice: belongs to C++
