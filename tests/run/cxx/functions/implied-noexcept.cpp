struct Risky { ~Risky() noexcept(false); };
struct Holder { Risky risky; };
struct Calm { ~Calm(); };
int make();
struct Defaulted { int value = make(); };
void quiet(int = 0) noexcept;
void loud(int = make()) noexcept;
template <class T> void same_as() noexcept(noexcept(T())) {}

static_assert(!noexcept(Holder()) && noexcept(Calm()) && !noexcept(Defaulted()));
static_assert(noexcept(quiet()) && !noexcept(loud()) && noexcept(loud(1)));
static_assert(noexcept(same_as<int>()) && !noexcept(same_as<Defaulted>()));
static_assert(!noexcept(new int) && !noexcept(true ? 1 : throw 0));

int main() {}
