#include “stdio.h” // error: typographic quotation mark
int main(void) { puts("hello"); }
