typedef int three __attribute__((vector_size(12)));     // error: power of two
typedef _Bool truths __attribute__((vector_size(16)));  // error: holds integers or floating numbers
typedef char endless __attribute__((vector_size(1 << 20))); // error: limit of 4096 elements
typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
void f(ints i, floats x) {
    i + x;      // error: cannot be applied
    i * 0.5;    // error: cannot be applied
    x % x;      // error: cannot be applied
    i = x;      // error: the assignment needs
    (int)i;     // error: cannot be cast
    if (i) {}   // error: a condition must be
}
