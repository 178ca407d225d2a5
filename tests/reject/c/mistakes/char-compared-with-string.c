int is_yes(char answer) {
    return answer == "y"; // warning: this compares the pointer `char *` with an integer
}
// advice: single quotes
