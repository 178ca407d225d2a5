// flags: -Wall -Wextra
struct Shape { virtual int area(); };
struct Sound { virtual ~Sound(); };
struct Lock { Lock(); ~Lock(); };
struct Pair { int a, b; };
template <class T> int generic(T t, int only_sometimes) {
    if constexpr (sizeof t > 1) return only_sometimes;
    else return 0;
}
int use(Shape *shape, Sound *sound, [[maybe_unused]] int spare, int, unsigned size) {
    Lock lock;
    const int length = 3;
    int idle; // warning: `idle` is never used
    int a[length] = {}, set_inside, captured = 1;
    [[maybe_unused]] int marked;
    auto [first, second] = Pair{1, 2};
    [&] { set_inside = captured; }();
    delete shape; // warning: is not virtual
    delete sound;
    if (a[0] = 1) return 0; // warning: assigns with `=`
    if ((a[0] = 1)) return 0;
    (void)(first == second);
    for (int it : a) if (it < size) return 1; // warning: which is signed
    return set_inside + generic('a', first) + (length < size);
}
