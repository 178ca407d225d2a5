template <unsigned char N> struct Byte {};
template <const int *P> struct Pointer {};
constexpr int array[2] = {};

Byte<256> a; // error: would narrow
Byte<1.0> b; // error: would narrow
Pointer<&array[1]> c; // error: a whole variable
