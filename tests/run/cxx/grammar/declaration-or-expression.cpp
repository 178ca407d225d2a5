// Whatever can be a declaration is one.
struct T {
    int n;
    T(int n = 9) : n(n) {}
    T *operator->() { return this; }
};
template <class A, class B> struct Same { static const bool value = false; };
template <class A> struct Same<A, A> { static const bool value = true; };
template <int N> struct Number { enum { value = N }; };
template <class A, class B> struct Pair { static const int size = 2; };

struct Late {
    int get(int a = Pair<int, int>::size, bool b = 1 < 2, int c = later > 2) { return a + b + c + member; }
    int member = Pair<int, char>::size, other = later < 1;
    static const int later = 3;
};

int main() {
    int seed = 4;
    T(declared);
    T(seed)->n = 0;
    T function(T()), object((T(seed))), braces{T{seed}};
    static_assert(Same<decltype(function), T(T (*)())>::value, "the most vexing parse");
    static_assert(Same<Number<(3 > 2)>, Number<(8 >> 3)>>::value, "brackets protect `>`");
    static_assert(sizeof(T(seed)) == sizeof(T) && sizeof(int(*)[3]) == 8, "a type-id if it can be");
    int product = seed * seed, sum = (T()).n + (int)+seed + int(2.5);
    return !(declared.n == 9 && object.n == 4 && braces.n == 4 && product == 16 && sum == 15 && Late().get() == 6);
}
