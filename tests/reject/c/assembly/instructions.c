void f(void) { __asm__("mvo %eax, %ebx"); } // error: no instruction `mvo`
