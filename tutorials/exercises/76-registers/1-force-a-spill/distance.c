/* The sum of the squares of six differences. */
int distance(const int *a, const int *b) {
    int sum = 0;
    for (int i = 0; i < 6; i++) {
        int d = a[i] - b[i];
        sum += d * d;
    }
    return sum;
}
