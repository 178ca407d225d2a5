void say(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));
void hear(const char *format, ...) __attribute__((__format__(__scanf__, 1, 2)));
int save(void) __attribute__((warn_unused_result));
__attribute__((deprecated("use `save`"))) int store(void);
typedef int word __attribute__((deprecated));
struct __attribute__((deprecated)) legacy { int n; };
struct pair { int first __attribute__((deprecated)), second; };
enum { OLD __attribute__((deprecated)), NEW };
__attribute__((deprecated)) word old_too(void) { return store(); }
int use(struct pair pair) {
    say(1, "%d", 1);
    say(1, "%s", 1); // warning: `%s` needs `char *`
    say(1, "100%!"); // warning: `%!` is no directive
    hear("%d", pair.second); // warning: needs `int *`
    save(); // warning: the result of `save` is ignored
    (void)save();
    word w = store(); // warning: `word` is deprecated // warning: `store` is deprecated: use `save`
    struct legacy *p = 0; // warning: `legacy` is deprecated
    return pair.first + OLD + NEW; // warning: `first` is deprecated // warning: `OLD` is deprecated
}
