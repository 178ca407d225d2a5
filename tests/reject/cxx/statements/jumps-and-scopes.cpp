int jumps(int n, int *items) {
    switch (n) {
        int skipped = 1;
    case 0: return skipped; // error: past its initialization
    }
    goto inside; // error: a `try` block
    try { inside:; } catch (...) {} catch (int) {} // error: must be the last
    for (int i = 0; i < n; i++) { int i; } // error: already declared
    for (int item : items) {} // error: is not a range
    return; // error: gives no value
}
void nothing() { return 1; } // error: returns nothing
