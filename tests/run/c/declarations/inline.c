// flags: _inline.c
#include <assert.h>
inline int elsewhere(void) { return 1; }
inline int here(void) { return 2; }
extern int here(void);
extern inline __attribute__((gnu_inline)) int replaced(void) { return 0; }
int replaced(void) { return 3; }
inline __attribute__((always_inline)) int nowhere_else(void) { return 4; }
int calls_here(void);
/* A call may use either definition, but an address is always that of the external one. */
int (*volatile external)(void) = elsewhere;
int main(void) { assert(external() == 10 && calls_here() == 2 && replaced() == 3 && nowhere_else() == 4); }
