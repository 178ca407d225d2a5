// stdout: early
// stdout: ordinary
// stdout: main
// stdout: after
#include <stdio.h>

__attribute__((destructor)) static void after(void) { puts("after"); }
__attribute__((constructor)) static void ordinary(void) { puts("ordinary"); }
__attribute__((constructor(200))) static void early(void) { puts("early"); }

int main(void) { puts("main"); }
