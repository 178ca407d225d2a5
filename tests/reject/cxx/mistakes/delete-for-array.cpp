int main() {
    int *values = new int[10];
    delete values; // warning: this came from `new[]`, so it needs `delete[]` and not
}
// advice: it is made here
