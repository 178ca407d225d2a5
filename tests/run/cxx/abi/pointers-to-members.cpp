// Pointers to members follow conversions between classes, and have a null value of their own.
extern "C" int printf(const char *, ...);
struct First { int a = 1; virtual int get() { return a; } };
struct Second { int b = 2; int plain() { return b; } virtual int twice(int, ...) { return 2 * b; } };
struct Both : First, Second { int twice(int more, ...) override { return a + more; } };
struct Holder { int Second::*member; };
Holder global;
int main() {
    Both both;
    int Both::*data = &Second::b, Both::*none = Holder().member;
    int (Both::*plain)() = &Second::plain, (Both::*get)() = &First::get, (Both::*null)() = nullptr;
    int (Second::*twice)(int, ...) = &Second::twice;
    printf("%d %d %d %d\n", both.*data, (both.*plain)(), (both.*get)(), (both.*twice)(40));
    printf("%d %d %d %d %d\n", !none, !global.member, !null, plain == get, plain == &Both::plain);
}
// stdout: 2 2 1 41
// stdout: 1 1 1 0 1
