#include <assert.h>

#define CHECK(size)                                                                                                    \
    do {                                                                                                               \
        static char array[9][size];                                                                                    \
        char(*low)[size] = array + 1, (*high)[size] = &array[8];                                                       \
        assert(high - low == 7 && low - high == -7 && high - 7 == low);                                                \
    } while (0)

int main(void) {
    CHECK(1);
    CHECK(3);
    CHECK(16);
    CHECK(24);
    CHECK(1001);
}
