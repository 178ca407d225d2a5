#define SKIP_IF(condition, statement) { __label__ after; if (condition) goto after; statement; after:; }
int main(void) {
    int n = 0;
    SKIP_IF(1, n += 1) SKIP_IF(0, n += 2)
    goto after;
    n = 9;
after:
    return n - 2;
}
