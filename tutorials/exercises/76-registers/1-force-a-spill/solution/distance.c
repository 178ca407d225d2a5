/* The sum of the squares of six differences. */
int distance(const int *a, const int *b) {
    int d0 = a[0] - b[0];
    int d1 = a[1] - b[1];
    int d2 = a[2] - b[2];
    int d3 = a[3] - b[3];
    int d4 = a[4] - b[4];
    int d5 = a[5] - b[5];
    return d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3 + d4 * d4 + d5 * d5;
}
