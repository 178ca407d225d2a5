// Constant initialization comes before any code runs, whatever the order of the definitions.
struct Shape { int sides; constexpr Shape(int sides) : sides(sides) {} virtual int get() const { return sides; } };
extern Shape square;
extern const char *tail;
int early = square.get() + *tail;
Shape square(4);
const char *tail = "ab" + 1;

constexpr bool is_early() { return __builtin_is_constant_evaluated(); }
static_assert(is_early() && __builtin_strlen("four") == 4);
int huge[50000000] = {0};

int main() { return early == 4 + 'b' && !is_early() && huge[7] == 0 ? 0 : 1; }
