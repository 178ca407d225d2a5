// The first handler that matches is taken, in the innermost block that has one.
extern "C" int printf(const char *, ...);
struct Base { int code = 1; virtual ~Base() {} };
struct Other { long padding = 2; };
struct Derived : Other, virtual Base {};
struct Big { long words[5]; };
Derived object;
void raise(int what, Big) {
    if (what == 0) throw 1.5;
    if (what == 1) throw Derived();
    if (what == 2) throw &object;
    if (what == 3) throw "text";
    throw 'c';
}
int main() {
    for (int what = 0; what < 5; what++) {
        try {
            try { raise(what, Big()); }
            catch (Other other) { printf("other %ld, then ", other.padding); throw; }
            catch (double number) { printf("%g\n", number); continue; }
            catch (const char *text) { goto inside; inside: printf("%s\n", text); }
        }
        catch (Base &base) { printf("base %d\n", base.code); }
        catch (const Base *base) { printf("pointer %d\n", base == &object); }
        catch (...) { printf("anything\n"); }
    }
}
// stdout: 1.5
// stdout: other 2, then base 1
// stdout: pointer 1
// stdout: text
// stdout: anything
