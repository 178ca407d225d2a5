// When a destructor throws, all else that is alive is still destroyed: a new variable, a result, an array's rest.
extern "C" int printf(const char *, ...);
struct Fragile {
    char name;
    ~Fragile() noexcept(false) {
        printf("%c", name);
        if (name == '!') throw 1;
    }
};
Fragile make() {
    Fragile local{'!'};
    return {'r'};
}
int main() {
    try { Fragile variable{(Fragile{'!'}, 'v')}; } catch (int) { printf(" "); }
    try { make(); } catch (int) { printf(" "); }
    try { Fragile array[] = {{'a'}, {'!'}, {'c'}}; } catch (int) { printf("\n"); }
}
// stdout: !v !r c!a
