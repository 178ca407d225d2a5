struct Leaf { int value = 4; };
struct Inner { Leaf leaf; Leaf *operator->() { return &leaf; } };
struct Outer { Inner inner; Inner &operator->() { return inner; } };
template <class T> void destroy(T *object) { object->~T(); }

int main() {
    Outer outer;
    outer->value += 1;
    destroy(&outer.inner.leaf.value);
    return outer->value - 5;
}
