// Integer constant expressions wrap, promote and skip operands as the running program would.
#include <limits.h>

_Static_assert(-7 / 2 == -3 && -7 % 2 == -1, "division truncates");
_Static_assert(0u - 1 == UINT_MAX && (unsigned char)300 == 44 && (signed char)200 == -56, "conversions wrap");
_Static_assert(!(-1 < 0u) && -1L < 0u, "the common type decides a comparison");
_Static_assert(-8 >> 1 == -4 && 0x80000000u >> 31 == 1 && 1L << 62 > 0, "shifts keep the left type");
_Static_assert((_Bool)256 == 1 && (_Bool)0.25 == 1 && (int)2.99 == 2, "casts");
_Static_assert((unsigned __int128)-1 / 3 >> 120 == 0x55 && (unsigned __int128)-1 > 0, "128 bits");
_Static_assert((0 && 1 / 0) == 0 && (1 || 1 / 0) == 1 && (1 ? 2 : 1 / 0) == 2 && (3 ?: 1 / 0) == 3, "not evaluated");

enum { TWO = 2, EIGHT = TWO << TWO };
char table[EIGHT * sizeof(short)];

int main(void) {
    switch (sizeof table) {
    case EIGHT + EIGHT:
        return 0;
    default:
        return 1;
    }
}
