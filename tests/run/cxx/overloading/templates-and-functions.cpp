template <class T> int pick(T) { return 1; }
template <class T> int pick(T *) { return 2; }
int pick(int) { return 3; }

// A template is not even tried once a function that is none matches exactly.
template <class T> struct Trap { static_assert(sizeof(T) == 0, "instantiated"); };
template <class T> typename Trap<T>::type careful(T);
int careful(int) { return 0; }

template <class... Rest> int count(int, Rest...) { return 1 + sizeof...(Rest); }
int count(double, double = 0) { return 0; }

int main() {
    int i = 0;
    if (pick(i) != 3 || pick<>(i) != 1 || pick('c') != 1 || pick(&i) != 2) return 1;
    return careful(1) || count(1) != 1 || count(1, 'a', 2) != 3 || count(1.5) != 0;
}
