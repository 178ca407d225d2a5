// An exception that would leave a noexcept function ends the program, whatever handlers wait outside.
extern "C" int printf(const char *, ...);
extern "C" void exit(int);
namespace std { void (*set_terminate(void (*)()) noexcept)(); }
void raise() { throw 1; }
void promise() noexcept { try { raise(); } catch (char) {} }
int main() {
    std::set_terminate([] { printf("terminated\n"); exit(0); });
    try { promise(); } catch (...) { printf("caught\n"); }
}
// stdout: terminated
