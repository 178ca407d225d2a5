int sign(int n) {
    if (n < 0); {
        return -1;
    } else { // error: this `else` has no `if`
        return 1;
    }
}
// advice: has ended the `if`
