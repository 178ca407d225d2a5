template <class A, class B> struct Same { static const bool value = false; };
template <class A> struct Same<A, A> { static const bool value = true; };
#define HAS_TYPE(expression, ...) static_assert(Same<decltype(expression), __VA_ARGS__>::value, #expression)

struct S { int plain; mutable int loose; int &reference; static const int shared = 1; int array[2]; };
enum Small { small };
int i;
S make();
extern const S constant;
int &&expiring();

HAS_TYPE(i, int);
HAS_TYPE((i), int &);
HAS_TYPE(++i, int &);
HAS_TYPE(i++, int);
HAS_TYPE(i += 1.5, int &);
HAS_TYPE((make(), i), int &);
HAS_TYPE(i < 1, bool);
HAS_TYPE(expiring(), int &&);
HAS_TYPE(constant.plain, int);
HAS_TYPE((constant.plain), const int &);
HAS_TYPE((constant.loose), int &);
HAS_TYPE((make().plain), int &&);
HAS_TYPE((make().reference), int &);
HAS_TYPE(make().shared, const int);
HAS_TYPE(true ? i : i, int &);
HAS_TYPE(true ? i : constant.plain, const int &);
HAS_TYPE(true ? i : 1, int);
HAS_TYPE(true ? i : throw 1, int &);
HAS_TYPE(+small, int);
HAS_TYPE(+U'a', unsigned);
HAS_TYPE('a', char);
HAS_TYPE('ab' + 0, int); // warning: holds 2
HAS_TYPE(u"a", const char16_t (&)[2]);
HAS_TYPE(true ? (int **)0 : (const int **)0, const int *const *);

int main() {
    int a = 1, b = 2;
    (a < b ? a : b) = 5;
    ++++b;
    (a += 1) *= 2;
    return a == 12 && b == 4 ? 0 : 1;
}
