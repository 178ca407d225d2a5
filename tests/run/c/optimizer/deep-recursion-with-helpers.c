// The helpers' buffers must not become part of every level's frame, or the stack overflows.
#include <stdio.h>

static int decimal(int n) { char text[500]; return snprintf(text, sizeof text, "%d", n); }
static int octal(int n) { char text[500]; return snprintf(text, sizeof text, "%o", n); }

static int walk(int n) { return n ? walk(n - 1) / 2 + decimal(n) + octal(n) : 0; }

int main(void) { printf("%d\n", walk(20000)); } // stdout: 19
