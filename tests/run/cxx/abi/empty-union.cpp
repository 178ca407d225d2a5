// Like any class, a union with no members takes a byte.
union None {};
struct Holder { None none; int number; };
struct Overlapping { [[no_unique_address]] None none; int number; };

static_assert(sizeof(None) == 1 && sizeof(None[3]) == 3);
static_assert(sizeof(Holder) == 8 && sizeof(Overlapping) == 4);
static_assert(!__is_empty(None));

int second(None, int number) { return number; }
int main() { return second({}, 7) - 7; }
