int global;
struct Shape {
    int size;
    int get() { return [] { return size; }(); } // error: does not capture `this`
};
int main() {
    int local = 1;
    [] { return local; }; // error: does not capture `local`
    [global] {}; // error: only a local variable
    [=] { local = 2; }; // error: read-only
    [&, &local] {}; // error: already captured
    [](int n) { if (n) return 1; return 2.0; }; // error: an earlier `return` gave `int`
    struct Inner { int get() { return local; } }; // error: belongs to the function around
}
