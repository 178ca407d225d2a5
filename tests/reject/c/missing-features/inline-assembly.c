static inline void never_called(void) { __asm__("nop"); }
void f(void) { __asm__ volatile("nop"); } // error: inline assembly is not supported
