long big(void) { return 100000 * 100000; } // warning: the result is 10000000000
long wide(void) { return 100000L * 100000; }
unsigned wraps(void) { return 4000000000u + 4000000000u; }
char narrow = 300; // warning: cannot hold 300, which becomes 44
unsigned char all_ones = -1, mask = ~0x80u;
int divide(int n) { return n / 0; } // warning: divides by zero
double infinite(double x) { return x / 0; }
int shift(int n) { return n << 32; } // warning: only 32 bits
int backwards(int n) { return n >>= -1; } // warning: a shift by -1
int never(int n) { return sizeof n > 4 ? n << 40 : 0; }
