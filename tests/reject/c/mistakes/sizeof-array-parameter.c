int count(int values[]) {
    return sizeof(values) / sizeof(values[0]); // warning: this is the size of a pointer, which is all that the
}
// advice: another parameter
