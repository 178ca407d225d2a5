// Bases share room where the ABI lets them, and a copy of one leaves its neighbours alone.
extern "C" int printf(const char *, ...);
struct Empty {};
struct Also : Empty {};
struct Twice : Empty { Also member; };
struct Tucked { [[no_unique_address]] Empty nothing; int number; };
struct Padded { int number = 1; char letter = 'a'; };
struct InPadding : Padded { char own = 'b'; };
int main() {
    InPadding target, source;
    source.own = 'c';
    static_cast<Padded &>(target) = source;
    printf("%lu %lu %lu %lu %c\n", sizeof(Also), sizeof(Twice), sizeof(Tucked), sizeof(InPadding), target.own);
}
// stdout: 1 2 4 8 b
