#define SWAP(a, b) do { \
    int kept = a; \
    a = b; b = kept; \
} while (0)

int x = 1 + \
    2;
