// flags: -Wall
void fill(int *);
int plain(void) { int n; return n; } // warning: `n` is read before
int total(int *a) { int sum; for (int i = 0; i < 9; i++) sum += a[i]; return sum; } // warning: `sum` is read before
int counted(int *a) { int n; while (*a) if (*a++ > 0) n++; return 0; } // warning: `n` is read before
int filled(void) { int n; fill(&n); return n; }
int chosen(int c) { int n; if (c) n = 1; else n = 2; return n; }
int later_round(int *a) {
    int last, sum = 0;
    for (int i = 0; i < 9; i++) {
        if (i > 0) sum += last;
        last = a[i];
    }
    return sum;
}
