class Safe { void open(); };
void outside();
struct Thief {
    friend void Safe::open(); // error: is private
    friend void helper(int = 0); // error: only where it is defined
    friend void hidden();
};
void use() {
    hidden(); // error: not declared
    struct Local { friend void outside(); }; // error: matches no declaration
}
