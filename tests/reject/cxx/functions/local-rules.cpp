void deduce() { auto whole = 1, *pointer = &whole, fraction = 0.5; } // error: deduced as `double` here
void capture(int x) { [x](int x) {}; } // error: one of the lambda's captures
auto global = [=] {}; // error: outside any function
void jump() {
    goto inside; // error: a branch of `if constexpr`
    if constexpr (true) { inside:; }
}
void defaulted(int = 1);
void hide() { void defaulted(int); defaulted(); } // error: argument
