struct Box {};
template <class T> auto pack(T value) -> decltype(Box(value));
template <int N> void count();

void use(Box box) {
    pack(1.5);     // error: pack
    count<box>();  // error: count
}
