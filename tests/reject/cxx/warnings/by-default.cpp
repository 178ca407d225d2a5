struct Text { Text(const char *); Text(const Text &); };
struct Fatal { [[noreturn]] ~Fatal(); void say(); };
void set(bool), set(Text), log(...);
int none() {} // warning: can reach its end
int thrown() { throw 1; }
int logged() { Fatal().say(); }
template <class T> T made(T) {} // warning: can reach its end
int &local() { int n = 1; return n; } // warning: a reference to `n`
const int &temporary() { return 1; } // warning: a temporary object
int &passed(int &n) { return n; }
void use(Text text) {
    int a[3] = {made(1), made('a')};
    delete a; // warning: only what `new` gave
    log(text); // warning: an object of `Text`
    set("no"); // warning: passed as a `bool`
    Text other(); // warning: declares a function
}
