// flags: -Wall -Wextra
#define MOST ((int)(sizeof(long) == 4 ? 30 : 31))
int is_ready(void);
__attribute__((weak)) int hook(void);
int test(int n, unsigned bits) {
    int a[2] = {0}, b[2] = {0};
    if (is_ready) return 1; // warning: is not called
    if (hook) return 1;
    if (a == b) return 2; // warning: addresses of two arrays
    if (n & 1 == 0) return 3; // warning: `==` is done before `&`
    if ((n & (bits == 0)) || bits > MOST) return 3;
    goto inside;
    while (n < 9) {
        n++;
    inside:
        n++;
    }
    return n;
}
