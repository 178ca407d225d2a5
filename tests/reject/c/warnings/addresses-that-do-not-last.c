#include <stdlib.h>
struct pair { int a[2]; int *p; };
int *local(void) { int n = 0; return &n; } // warning: the address of `n`
char *array(void) { char text[9] = ""; return text + 1; } // warning: the address of `text`
int *member(struct pair pair) { return pair.a; } // warning: the address of `pair`
int *through(struct pair pair) { return &pair.p[1]; }
int *lasting(void) { static int n; return &n; }
void release(int *p) {
    int a[3];
    free(a); // warning: only what `malloc` gave
    free(p);
}
