// flags: -pedantic-errors
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
_Static_assert(1);
#pragma GCC diagnostic pop
_Static_assert(1); // error: no message
