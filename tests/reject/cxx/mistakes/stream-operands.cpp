#include <fstream>
#include <iostream>
enum class Side { LEFT };
void read(std::ifstream file);
void talk(int n, std::ifstream &file) {
    std::cin >> n >> std::endl; // error: no `operator>>`
    std::cin >> "age? "; // error: no `operator>>`
    std::cout << "n is " n; // error: expected `<<`
    std::cout < n; // error: no `operator<`
    std::cout << n == 1; // error: no `operator==`
    std::cout << Side::LEFT; // error: no `operator<<`
    read(file); // error: cannot be copied
}
// advice: `endl` is only for output
// advice: a prompt is written first
// advice: takes two arrows
// advice: binds more tightly
// advice: an `enum class` is no number
// advice: passed and returned by reference
