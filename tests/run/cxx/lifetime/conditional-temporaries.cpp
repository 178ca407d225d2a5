// A temporary that a conditional operator skips is not destroyed, even if an earlier round made it.
extern "C" int printf(const char *, ...);
struct Noisy {
    char name;
    Noisy(char name) : name(name) { if (name == '!') throw 1; printf("+%c", name); }
    Noisy(const Noisy &other) : name(other.name) { printf("=%c", name); }
    ~Noisy() { printf("-%c", name); }
    explicit operator bool() const { return name != '0'; }
};
int main() {
    for (int round = 0; round < 2; round++) {
        round == 0 ? Noisy('a').name : Noisy('b').name;
        if (round == 0 && Noisy('c') && Noisy('0') && Noisy('d')) printf("?");
        else printf(".");
        Noisy chosen = round ? Noisy('e') : Noisy('f');
    }
    printf("\n");
}
// stdout: +a-a+c+0-0-c.+f-f+b-b.+e-e
