// Each way out of a scope destroys its variables, latest first.
extern "C" int printf(const char *, ...);
struct Noisy {
    char name;
    Noisy(char name) : name(name) { if (name == '!') throw 1; printf("+%c", name); }
    Noisy(const Noisy &other) : name(other.name) { printf("=%c", name); }
    ~Noisy() { printf("-%c", name); }
    explicit operator bool() const { return name != '0'; }
};
Noisy named(bool fails) {
    Noisy result('r'), other('o');
    if (fails) throw 1;
    return result;
}
void by_value(Noisy) { printf("*"); }
int main() {
    int rounds = 0;
    while (Noisy tested{rounds < 2 ? 'w' : '0'}) {
        Noisy inner('i');
        if (rounds++ == 0) continue;
    }
    printf("\n");
    {
        const Noisy &kept = (Noisy('t'), Noisy('k'));
    again:
        Noisy last(kept);
        if (rounds++ == 2) goto again;
    }
    printf("\n");
    by_value(Noisy('v')), printf(",");
    named(false);
    try { named(true); } catch (int) {}
    printf("\n");
}
// stdout: +w+i-i-w+w+i-i-w+0-0
// stdout: +t+k-t=k-k=k-k-k
// stdout: +v*,-v+r+o-o-r+r+o-o-r
