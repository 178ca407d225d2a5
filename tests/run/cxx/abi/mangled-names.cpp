// Each declaration finds, by its symbol, a function that an assembler label names.
extern "C" int printf(const char *, ...);
namespace geometry { struct Point; struct Shape { int area() const; }; int move(Point *, const Point *); }
template <class T, int N> struct Array {};
template <class T> auto first(Array<T, sizeof(T)> *array) -> typename T::type;
struct Number { using type = int; };
struct __attribute__((abi_tag("v2"))) Tagged {};
Tagged *make(void (*)() noexcept);
template <class T> int same(T value, decltype(value) *other);
struct Holder { struct {} unnamed; };
typedef decltype(Holder::unnamed) Unnamed;
int take(Unnamed *);

int one() asm("_ZNK8geometry5Shape4areaEv");
int two() asm("_ZN8geometry4moveEPNS_5PointEPKS0_");
int three() asm("_Z5firstI6NumberENT_4typeEP5ArrayIS1_XstS1_EE");
void *four() asm("_Z4makeB2v2PDoFvvE");
int five() asm("_Z4sameIiEiT_PDtfL0p_E");
int six() asm("_Z4takePN6HolderUt_E");
int five() { return 5; }
int six() { return 6; }
int one() { return 1; }
int two() { return 2; }
int three() { return 3; }
void *four() { return nullptr; }
int main() {
    printf("%d %d %d %d\n", geometry::Shape().area(), geometry::move(0, 0), first<Number>(0), !make(0)); // stdout: 1 2 3 1
    printf("%d %d\n", same(0, nullptr), take(nullptr)); // stdout: 5 6
}
