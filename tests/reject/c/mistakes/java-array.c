int main(void) {
    int[] marks = {1, 2, 3}; // error: expected a name before `[`: an array's brackets go after
    return marks[0];
}
// advice: int name[]
