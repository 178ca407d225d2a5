_Alignas(3) int a;      // error: power of two
_Alignas(1) int b;      // error: less aligned
typedef _Alignas(8) int c; // error: typedef name
_Alignas(0) int fine;
