// flags: -std=c++14 -w
// Before C++17, an exception that a function's list forbids goes to a handler, which may replace it.
#include <exception>
extern "C" int printf(const char *, ...);
void only_int(int what) throw(int, std::bad_exception) {
    if (what == 0) throw 0;
    throw 'c';
}
int main() {
    for (int what = 0; what < 3; what++) {
        std::set_unexpected(what == 1 ? +[] { throw 1; } : +[] { throw 2.0; });
        try { only_int(what); }
        catch (int number) { printf("%d ", number); }
        catch (std::exception &error) { printf("%s\n", error.what()); }
    }
}
// stdout: 0 1 std::bad_exception
