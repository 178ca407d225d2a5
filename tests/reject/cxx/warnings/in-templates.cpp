// flags: -Wall -Wextra
extern "C" int printf(const char *, ...);
struct Shape { virtual int area(); };
template <class T> T *local(T t) { return &t; } // warning: the address of `t`
template <class T> struct Box {
    T all(T t, unsigned size, Shape *shape, int ignored) { // warning: the parameter `ignored`
        T idle, sum, a[2] = {}; // warning: `idle` is never used
        sum += t; // warning: `sum` is read before
        if (t = 1) delete shape; // warning: assigns with `=` // warning: is not virtual
        if (t < size) printf("%s", t); // warning: which is signed // warning: needs `char *`
        switch (t) {
        case 0: t++;
        case 1: return a[2]; // warning: falls through // warning: the index 2 is outside
        case 2: return sum; t--; // warning: can never run
        }
    } // warning: can reach its end
};
template <class T> int chosen(T t) {
    if constexpr (sizeof t > 1) return 1;
    t++;
    return t;
}
int use() { return Box<int>().all(*local(1), 2, nullptr, 3) + chosen(1); }
