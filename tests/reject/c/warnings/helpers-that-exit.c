// flags: -Wall -Wextra
void exit(int);
static void fail(void) { exit(1); }
static void check(int is_fine) { if (is_fine) return; exit(1); }
int sign(int n) {
    int result;
    if (n) result = 1; else fail();
    if (result) return result;
    fail();
}
int checked(int n) {
    if (n) return 1;
    check(n);
} // warning: can reach its end
