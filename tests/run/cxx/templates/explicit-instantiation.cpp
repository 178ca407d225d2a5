#include "_same.h"
// flags: _instantiated.cpp
template <class T> struct Counter { static int start; int next(); };
template <class T> T half(T value);
extern template struct Counter<int>;
int main() { printf("%d %d\n", Counter<int>().next(), half(8)); } // stdout: 11 4
