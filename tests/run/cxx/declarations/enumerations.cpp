enum class Small : unsigned char;
enum Plain { a = 1, b, c = b * 2 };
enum Wide { big = 0xffffffff, bigger };
struct Holder { enum Inner : short; };
enum Holder::Inner : short { only = -1 };
enum class Small : unsigned char { one = 1, two = one + 1 };
template <class T> struct Traits { enum Kind : T { size = sizeof(T), next }; };

static_assert(c == 4 && sizeof(Plain) == 4 && sizeof(Wide) == 8 && bigger == 0x100000000, "");
static_assert(sizeof(Small) == 1 && int(Small::two) == 2 && Holder::only == -1 && Plain::b == 2, "");
static_assert(Traits<long>::next == 9 && sizeof(Traits<char>::Kind) == 1, "");
int main() { return sizeof(__underlying_type(Small)) != 1; }
