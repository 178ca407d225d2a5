// flags: -ftemplate-depth=40
template <int N> struct Down { static const int value = Down<N - 1>::value; }; // error: more than 40 deep
int bottom = Down<0>::value;
