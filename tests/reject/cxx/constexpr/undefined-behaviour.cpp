constexpr int array[2] = {1, 2};
struct Rows { int first[2], second[2]; };
constexpr Rows rows{};
union Either { int number; float real; };
constexpr Either either{1};
constexpr int next(int n) { return n + 1; }
constexpr const int &same(const int &n) { return n; }
constexpr int dangling() { const int &n = same(1); return n; }
constexpr int sometimes(bool b) { if (b) return 1; }
struct Base {};
struct Derived : Base { int n; };
constexpr Base base{};

constexpr int a = next(2147483647); // error: does not fit
constexpr int b = array[2]; // error: outside an object
constexpr int c = rows.first[2]; // error: outside an object
constexpr const int *d = array + 3; // error: outside an object
constexpr float e = either.real; // error: member of a union
constexpr int f = dangling(); // error: lifetime has ended
constexpr int g = 1 << 32; // error: shifts too far
constexpr int h = *(const int *)nullptr; // error: null pointer
constexpr int i = sometimes(false); // error: without a `return`
constexpr int j = static_cast<const Derived &>(base).n; // error: derived class
constexpr bool k = array < rows.first; // error: different objects

struct Hasty { int early, late; constexpr Hasty() : early(late), late(1) {} };
constexpr int cheat() { const int fixed = 1; return ++const_cast<int &>(fixed); }
constexpr Hasty l; // error: not been initialized yet
constexpr int m = cheat(); // error: that is `const`
