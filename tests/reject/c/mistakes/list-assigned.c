void fill(void) {
    int marks[3];
    marks = {1, 2, 3}; // error: only in a declaration
}
