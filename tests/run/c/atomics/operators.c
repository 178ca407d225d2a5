#include <assert.h>

struct pair { short a, b; };

int main(void) {
    _Atomic unsigned char byte = 250;
    assert((byte += 10) == 4 && byte-- == 4 && (byte <<= 2) == 12 && (byte /= 2.4) == 5);

    _Atomic double real = 1.5;
    assert((real *= 2) == 3 && real++ == 3 && real == 4);

    int array[4], *_Atomic pointer = array;
    assert(pointer++ == array && (pointer += 2) == array + 3 && --pointer == array + 2);

    _Atomic _Bool flag = 1;
    assert(++flag == 1 && (flag -= 1) == 0);

    _Atomic _Complex float z = 1;
    assert((z += 2.0if) == 1 + 2.0if);

    _Atomic struct pair shared;
    shared = (struct pair){1, 2};
    struct pair copy = shared;
    assert(copy.a == 1 && copy.b == 2);
}
