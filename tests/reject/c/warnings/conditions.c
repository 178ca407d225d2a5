// flags: -Wall -Wextra
enum side { LEFT, RIGHT };
int test(int n, unsigned u, unsigned char byte, char *text, enum side side) {
    int a[3] = {0};
    if (n = 3) return 1; // warning: assigns with `=`
    if ((n = 3)) return 1;
    for (; (n = a[0]);) {}
    if (0 < n < 9) return 2; // warning: gives 0 or 1
    if ((0 < n) < a[1]) return 2;
    if (text == "yes") return 3; // warning: addresses of two strings
    if (n < u) return 4; // warning: `int`, which is signed
    if (byte < u || u > 3 || (n & 7) < u) return 4;
    if (n); // warning: the whole body
    n == 4; // warning: does nothing with it
    (void)(n == 4);
    switch (side) { case LEFT: break; } // warning: no case for `RIGHT`
    return a[3] + *&a[2]; // warning: the index 3 is outside
}
