struct Runtime { Runtime(); };
struct Partial { int value; constexpr Partial() {} }; // error: must initialize the member `value`
struct Derived : Runtime { constexpr Derived() {} }; // error: which is not
union Either { int value; constexpr Either() {} }; // error: one member of each union
struct Defaulted { int value; constexpr Defaulted() = default; }; // error: cannot be `constexpr`
