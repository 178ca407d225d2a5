int f(int n) {
    if (n); n++;
    else n--; // error: has no `if`
    return n;
}
