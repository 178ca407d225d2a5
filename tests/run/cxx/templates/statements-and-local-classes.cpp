#include "_same.h"
struct Pair { int a, b; };
template <class T, int N> int everything(T (&values)[N]) {
    static int calls;
    enum { Base = sizeof(T), Next };
    struct Local { T scale; T times(T v) const { return v * scale + Next; } };
    using Sum = decltype(T() + 0);
    Sum sum = ++calls;
    for (T value : values) sum += Local{2}.times(value);
    for (int i = 0; T left = N - i; ++i) {
        switch (left) {
        case N: continue;
        default: sum += 100;
        }
    }
    auto [a, b] = Pair{1, 2};
    union { T whole; char first; };
    whole = 0;
    try { throw T(1000); } catch (T &thrown) { sum += thrown; }
    if (int both = a + b; both > 2) goto done;
    sum = 0;
done:
    return sum + first;
}
int main() {
    short values[] = {1, 2};
    everything(values);
    printf("%d\n", everything(values)); // stdout: 1114
}
