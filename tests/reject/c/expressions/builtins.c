void f(int n, ...) {
    __builtin_va_arg(n, int);          // error: `va_list` is needed
    __builtin_popcount();              // error: too few
    __builtin_isnan(n);                // error: floating
    __builtin_add_overflow(n, n, n);   // error: pointer to a modifiable integer
    __atomic_load_n(n, 0);             // error: needs a pointer
    (void)__builtin_expect;            // error: can only be called
}
void fixed(__builtin_va_list list) { __builtin_va_start(list, list); } // error: takes `...`
