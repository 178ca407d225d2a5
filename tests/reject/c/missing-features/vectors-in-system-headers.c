# 1 "registers.h" 1 3
typedef float four __attribute__((vector_size(16)));
struct saved { char tag; four registers[2]; };
# 5 "vectors-in-system-headers.c" 2
_Static_assert(sizeof(struct saved) == 48, "");
void take(struct saved s) {} // error anywhere: passing a vector is not supported
