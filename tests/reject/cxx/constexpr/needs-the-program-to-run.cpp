int variable;
int plain() { return 1; }
constexpr int later();
const double only_const = 1.5;
struct Cache { mutable int hits; };
constexpr Cache cache{1};
constexpr int checked(int n) { return n > 0 ? n : throw n; }
constexpr int bump(int &n) { return ++n; }

constexpr int a = variable; // error: reads a variable
constexpr int b = plain(); // error: not `constexpr`
constexpr int c = later(); // error: definition is not complete
constexpr double d = only_const; // error: only `const`
constexpr int e = cache.hits; // error: `mutable`
constexpr int f = checked(0); // error: throws
constexpr int g = bump(variable); // error: changes an object
constexpr int *h = new int; // error: `new`
constexpr char *i = reinterpret_cast<char *>(&variable); // error: reinterprets
constexpr int later() { return 1; }

void function(int parameter) {
    constexpr int *j = &parameter; // error: automatic variable
    static_assert(parameter > 0); // error: reads a variable
}
