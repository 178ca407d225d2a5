int f(int n) {
    if (n) {
        return 1;
} // error: expected `}` before the end of the file
