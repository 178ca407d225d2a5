// flags: -Wextra
_Noreturn void quit(void);
int work(void);
#define VERBOSE 0
#define LEAVE() return 0
int both(int n) {
    if (n) return 1; else return 2;
    work(); // warning: can never run
    work();
}
void endless(void) { for (;;) work(); work(); } // warning: can never run
void ended(void) { quit(); work(); } // warning: can never run
int cautious(void) { quit(); return 0; }
int twice(void) { return work(); return 0; }
int configured(void) { if (!VERBOSE) return 0; work(); LEAVE(); work(); return 1; }
int chosen(void) {
#ifndef SLOW
    return 1;
#endif
    return work();
}
int labelled(int n) { if (n) goto on; return 0; on: return work(); }
