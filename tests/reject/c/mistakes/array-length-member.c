int main(void) {
    int marks[3] = {1, 2, 3};
    return marks.length; // error: `.` needs a structure or a union, but is given `int[3]`
}
// advice: sizeof a / sizeof a[0]
