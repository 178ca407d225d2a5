void declare(void) {
    int first name = 1; // error: two words
    int 2nd = 2; // error: cannot begin with a digit
    int last-name; // error: cannot have `-`
    int price = 1,000; // error: a number has no `,`
}
