struct Plain { int a; char b; };
struct Empty {};
struct Dynamic { virtual ~Dynamic(); };
struct Abstract { virtual void f() = 0; };
struct Throwing { Throwing(); Throwing(Throwing &&) noexcept; ~Throwing(); };
struct Holder { Throwing member; };
struct Fixed { const int value; };
struct Greedy { Greedy() = default; Greedy(const Greedy &) = default; template <class T> Greedy(T &&); };
class Hidden { Hidden(); ~Hidden(); };
struct Mixed { int a; private: int b; };

static_assert(__is_pod(Plain) && __is_aggregate(Plain) && !__has_unique_object_representations(Plain));
static_assert(__is_empty(Empty) && !__is_empty(Dynamic) && __has_virtual_destructor(Dynamic));
static_assert(__is_abstract(Abstract) && !__is_constructible(Abstract) && !__is_trivially_copyable(Abstract));
static_assert(!__is_constructible(Holder, const Holder &) && __is_nothrow_constructible(Holder, Holder));
static_assert(__is_constructible(Holder) && !__is_nothrow_constructible(Holder) && !__is_literal_type(Holder));
static_assert(!__is_assignable(Fixed &, Fixed) && !__is_constructible(Fixed) && __is_trivially_constructible(Fixed, Fixed));
static_assert(__is_trivially_constructible(Greedy, const Greedy &) && !__is_trivially_constructible(Greedy, Greedy &));
static_assert(!__is_constructible(Hidden) && !__is_standard_layout(Mixed) && __is_trivial(Mixed));
static_assert(__is_constructible(const long &, int) && !__is_constructible(int &, int) && !__is_assignable(int, int));
static_assert(__is_base_of(Empty, const Empty) && !__is_base_of(int, int) && !__is_constructible(void));

int main() {}
