template <class T> struct Box { Box(T, T); };
void each() {
    auto *pointer = 1;   // error: cannot be deduced
    auto pair{1, 2};     // error: exactly one value
    Box box(1, 2.5);     // error: no constructor or deduction guide
}
