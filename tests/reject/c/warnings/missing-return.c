// flags: -Wall
#include <assert.h>
#include <stdlib.h>
enum side { LEFT, RIGHT };
int some(int n) { if (n) return 1; } // warning: can reach its end
int broken(int n) { while (1) if (n) break; } // warning: can reach its end
int no_default(int n) { switch (n) { case 1: return 1; } } // warning: can reach its end
int both(int n) { if (n) return 1; else return 2; }
int endless(void) { for (;;) {} }
int exits(void) { exit(1); }
int aborts(void) { __builtin_abort(); }
int asserts(void) { assert(!"reached"); }
int once(void) { do { return 1; } while (0); }
int covered(enum side side) { switch (side) { case LEFT: return 1; case RIGHT: return 2; } }
int main(void) {}
