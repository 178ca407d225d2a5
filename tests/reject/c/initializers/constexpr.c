// flags: -std=c23
int n;
constexpr int a;                // error: needs an initializer
constexpr unsigned b = -1;      // error: does not hold exactly
constexpr int *c = &n;          // error: but a null one
void f(void) {
    constexpr int d = n;        // error: must be a constant
    auto e;                     // error: can be inferred only
}
