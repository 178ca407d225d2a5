#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

struct Point { int x, y; };
std::ostream &operator<<(std::ostream &out, Point p) { return out << '(' << p.x << ", " << p.y << ')'; }
std::istream &operator>>(std::istream &in, Point &p) { return in >> p.x >> p.y; }

int main() {
    using namespace std::literals;
    std::cout << "hello, "s + "world"sv.data() << std::endl; // stdout: hello, world

    std::istringstream in("3 4 rest of line");
    Point point;
    std::string rest;
    std::getline(in >> point >> std::ws, rest);
    std::cout << point << ' ' << std::quoted(rest) << '\n'; // stdout: (3, 4) "rest of line"

    std::ofstream("number.txt") << std::hex << 255 << ' ' << std::fixed << std::setprecision(2) << 3.14159;
    std::cout << std::ifstream("number.txt").rdbuf() << '\n'; // stdout: ff 3.14

    try {
        std::stoi("many");
    } catch (const std::invalid_argument &) {
        std::cout << std::setw(6) << std::setfill('.') << std::boolalpha << true << '\n'; // stdout: ..true
    }
}
