#include <assert.h>

int main(void) {
    _Complex double z = 2.75 + 3.5i, imaginary = 1.0i, zero = 0;
    _Complex float narrow = z;
    _Complex int whole = z;
    assert(__imag__ narrow == 3.5f && __real__ whole == 2 && __imag__ whole == 3);
    assert((int)z == 2 && (_Bool)imaginary && !zero && (imaginary ? 1 : 0) && (zero ?: z) == z);

    double real = 2;
    real *= z;
    assert(real == 5.5);
}
