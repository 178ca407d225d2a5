// flags: -Werror=int-conversion -Wint-conversion -Wno-discarded-qualifiers -Wno-error=discarded-qualifiers
int *a = 1; // error: not a pointer
int *b = (const int *)4;
