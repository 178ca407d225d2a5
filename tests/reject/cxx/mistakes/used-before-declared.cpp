int main() {
    greet(); // error: `greet` is not declared
    Colour colour; // error: `Colour` is not declared
}
enum class Side { LEFT };
Side side = LEFT; // error: `LEFT` is not declared
void greet() {}
struct Colour {};
// advice: it is declared only later
// advice: `Side::LEFT`
