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
int largest(int *a) { int top; for (int i = 0; i < 9; i++) if (a[i] > top) top = a[i]; return top; } // warning: `top` is read before
int one_arm(int c) { int n; if (c) n = 1; return n; } // warning: `n` may be read
// advice: it gets none when this is false
int one_case(int c) { int n; switch (c) { case 0: n = 1; break; default: break; } return n; } // warning: `n` may be read
int together(int c) { int n; if (c) n = 1; fill(&c); if (c) return n; return 0; }
int short_circuit(int *p) { int n; if (p && (n = *p) > 0) return n; return 0; }
int jumped(int c) { int n; if (c) goto out; n = 1; out: return n; } // warning: `n` may be read
int never_back(int c) { int n; if (c) n = 1; else __builtin_abort(); return n; }
int member(void) { struct { int x, y; } p; return p.x; } // warning: any part of `p`
int counts(int i) { int seen[9]; return seen[i]++; } // warning: any part of `seen`
int partly(void) { int a[2]; a[0] = 1; return a[0]; }
int itself(void) { int n = n + 1, quiet = quiet; return n + quiet; } // warning: `n` is read before
