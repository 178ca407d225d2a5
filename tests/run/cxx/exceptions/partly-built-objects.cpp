// An exception destroys exactly the parts that are already built.
extern "C" int printf(const char *, ...);
struct Noisy {
    char name;
    Noisy(char name) : name(name) { if (name == '!') throw 1; printf("+%c", name); }
    Noisy(const Noisy &other) : name(other.name) { printf("=%c", name); }
    ~Noisy() { printf("-%c", name); }
    explicit operator bool() const { return name != '0'; }
};
struct Whole : Noisy {
    Noisy members[2], last;
    Whole(char second, char third) try : Noisy('a'), members{'b', second}, last(third) {} catch (int) { printf("!"); }
};
struct Aggregate { Noisy first, second; };
int main() {
    try { Whole('!', 'd'); } catch (int) { printf("\n"); }
    try { Whole('c', '!'); } catch (int) { printf("\n"); }
    try { Aggregate{Noisy('t').name, '!'}; } catch (int) { printf("\n"); }
}
// stdout: +a+b-b-a!
// stdout: +a+b+c-c-b-a!
// stdout: +t+t-t-t
