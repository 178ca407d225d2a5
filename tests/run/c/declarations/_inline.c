int elsewhere(void) { return 10; }
int here(void);
int calls_here(void) { return here(); }
