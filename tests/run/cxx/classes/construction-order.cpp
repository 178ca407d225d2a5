extern "C" int printf(const char *, ...);

struct Part {
    char name;
    Part(char name) : name(name) { printf("+%c", name); }
    ~Part() { printf("-%c", name); }
};
struct Shared : Part { Shared(char name = 's') : Part(name) {} };
struct Left : virtual Shared { Part part{'l'}; Left() : Shared('x') {} };
struct Right : virtual Shared { Part part = 'r'; };
struct Whole : Left, Right {
    Part first, second;
    Whole(char name) : second('2'), first('1'), Shared(name) {}
    Whole() : Whole('w') { printf("!"); }
};

int main() {
    { Whole whole; }
    printf("\n"); // stdout: +w+l+r+1+2!-2-1-r-l-w
    { Left left; }
    printf("\n"); // stdout: +x+l-l-x
}
