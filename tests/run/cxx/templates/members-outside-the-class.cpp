#include "_same.h"
template <class T> struct Stack {
    using Size = unsigned;
    struct Node;
    enum class Mode : char;
    static int made;
    static const int limit = 4;
    Size size(Size extra = sizeof(T)) const;
    template <class U> U as(T value);
    ~Stack();
};
template <class E> struct Stack<E>::Node { E value; Size index; };
template <class E> enum class Stack<E>::Mode : char { Small = sizeof(E), Large };
template <class E> int Stack<E>::made = sizeof(E);
template <class E> const int Stack<E>::limit;
template <class E> typename Stack<E>::Size Stack<E>::size(const Size more) const { return more + limit; }
template <class E> template <class V> V Stack<E>::as(E value) { return V(value); }
template <class E> Stack<E>::~Stack() = default;
int main() {
    Stack<short> stack;
    const int *limit = &Stack<short>::limit;
    printf("%u %d %d ", stack.size(), stack.as<bool>(9), *limit);
    printf("%d %zu %d\n", Stack<long>::made, sizeof(Stack<long>::Node), int(Stack<int>::Mode::Large)); // stdout: 6 1 4 8 16 5
}
