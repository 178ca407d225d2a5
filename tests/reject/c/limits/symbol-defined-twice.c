int one = 1;
int other __asm__("one") = 2; // error: the symbol `one` is defined twice
