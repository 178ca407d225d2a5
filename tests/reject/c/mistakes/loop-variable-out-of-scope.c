int find(int *values, int n) {
    for (int i = 0; i < n; i++)
        if (values[i] == 0) break;
    return i; // error: `i` is not declared
}
// advice: has ended with the block
