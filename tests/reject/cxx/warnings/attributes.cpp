struct [[nodiscard]] Status { ~Status(); };
enum class [[nodiscard]] Code { FINE };
struct Log {
    void say(const char *, ...) __attribute__((format(printf, 2, 3)));
    [[nodiscard]] bool empty() const;
    [[deprecated]] int count;
};
struct [[deprecated("use `Log`")]] Diary { Diary(); Diary *next; };
Diary::Diary() {}
template <class T> [[nodiscard]] T &first(T *);
Status open(), &last();
Code close();
int use(Log log, int *a) {
    log.say("%d", 1.5); // warning: `%d` needs `int`
    log.empty(); // warning: is ignored
    first(a); // warning: is ignored
    open(); // warning: is ignored
    close(); // warning: is ignored
    last();
    (void)open();
    Diary diary; // warning: `Diary` is deprecated: use `Log`
    return log.count; // warning: is deprecated
}
