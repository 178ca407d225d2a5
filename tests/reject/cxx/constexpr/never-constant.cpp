int ask();
constexpr int always() { return ask() + 1; } // error: always calls `ask()`
constexpr int first(int limit) { int answer = ask(); return answer < limit; } // error: always calls `ask()`
constexpr int sometimes(int limit) { return limit > 0 ? limit : ask(); }
constexpr int late(int limit) { if (limit > 0) return limit; return ask(); }
template <class T> constexpr int instance(T source) { return source(); }
int used = instance(ask);
