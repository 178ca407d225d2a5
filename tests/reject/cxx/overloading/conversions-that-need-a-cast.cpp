enum Plain { plain };
enum class Scoped { scoped };
struct Base {};
struct Derived : Base {};
struct Hidden : private Base {};
struct Shared : virtual Base {};
void f(void *any, const int *fixed, int **deep, Base *base, Hidden *hidden, int Base::*member, void (*throwing)()) {
    int *a = any; // error: `void *`
    int *b = fixed; // error: drop a qualifier
    const int **c = deep; // error: needs `const int **`
    Derived *d = base; // error: not every object
    Base *e = hidden; // error: base
    Plain g = 0; // error: enumeration
    int h = Scoped::scoped; // error: `enum class`
    int Shared::*i = member; // error: virtual base
    void (*j)() noexcept = throwing; // error: noexcept
    bool k = nullptr; // error: needs `bool`
    char *l = "text"; // warning: read-only
}
