// flags: -Wtype-limits
bool below(unsigned n) { return n < 0; } // warning: always false
bool within(unsigned n) { return 0 <= n; } // warning: always true
bool above(unsigned n) { return n > 0; }
template <class T> bool negative(T n) { return n < 0; }
bool either(unsigned n) { return negative(n) || negative(-1); }
