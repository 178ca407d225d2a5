int f(void) {
    int n = 1 // error: expected `;`

    n++       // error: expected `;`
    return n  // error: expected `;`
}
