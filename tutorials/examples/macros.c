/* rcc --dump-stage=macros,conditionals macros.c */
#include <stdio.h>

#define VERSION 3
#define QUOTE(x) #x
#define QUOTE_VALUE(x) QUOTE(x)
#define GLUE(a, b) a##b

int main(void) {
#if VERSION >= 2 && !defined QUIET
    GLUE(put, s)(QUOTE(VERSION) " is " QUOTE_VALUE(VERSION));
#else
    puts("too old");
#endif
}
