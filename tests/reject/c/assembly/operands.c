static inline void never_called(int n) { __asm__("" : : "i"(n)); }
void dead(int n) { if (0) __asm__("" : : "i"(n)); }
void variable(int n) { __asm__("" : : "i"(n)); }            // error: not a constant
void no_sign(int n) { __asm__("" : "r"(n)); }               // error: starts with `=` or `+`
void register_with_one_sign(int n) { __asm__("incl %eax" : "+a"(n)); } // error: `%%eax`
void missing(int n) { __asm__("incl %1" : "+r"(n)); }       // error: no operand `1`
void twice(int n) { __asm__("" : : "a"(n), "a"(n + 1)); }   // error: one of them twice
void clobber(void) { __asm__("" : : : "r99"); }             // error: no register `r99`
