// Statics are initialized once, again after an exception, and destroyed in the reverse order.
extern "C" int printf(const char *, ...);
struct Noisy {
    char name;
    Noisy(char name) : name(name) { if (name == '!') throw 1; printf("+%c", name); }
    Noisy(const Noisy &other) : name(other.name) { printf("=%c", name); }
    ~Noisy() { printf("-%c", name); }
    explicit operator bool() const { return name != '0'; }
};
struct Newline { ~Newline() { printf("\n"); } } newline;
Noisy pair[2] = {'a', 'b'};
const Noisy &bound = Noisy('c');
inline Noisy shared('d');
thread_local Noisy own('e');
void once(char name) { static Noisy local(name); }
int main() {
    try { once('!'); } catch (int) {}
    once('f');
    once('g');
    printf("%c", own.name);
}
// stdout: +a+b+c+d+f+ee-e-f-d-c-b-a
