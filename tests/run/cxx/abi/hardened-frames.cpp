// flags: -fstack-clash-protection -fcf-protection
#include <cassert>
#include <cstring>

struct Large { char bytes[9000]; };

__attribute__((noinline)) int ends(Large large, int a, int b, int c, int d, int e, int f) {
    if (a == 0) throw b;
    return large.bytes[0] + large.bytes[8999] + a + b + c + d + e + f;
}

__attribute__((noinline)) int nested(int length, int a) {
    Large large;
    std::memset(&large, 1, sizeof large);
    int sum = 0;
    for (int round = 0; round < 3; round++) {
        char more[length + round];
        std::memset(more, 2, sizeof more);
        sum += ends(large, a, 2, 3, 4, 5, 6) + more[length - 1];
    }
    return sum;
}

__attribute__((noinline)) int through(int a) {
    Large large = {};
    return ends(large, a, 7, 0, 0, 0, 0) + 1;
}

int main() {
    assert(nested(1, 1) == 75 && nested(100000, 1) == 75 && through(1) == 9);
    try { nested(5000, 0); assert(false); } catch (int thrown) { assert(thrown == 2); }
    try { through(0); assert(false); } catch (int thrown) { assert(thrown == 7); }
}
