int sum(void) {
    int total = 0;
    for (int i = 0; i < (3 + 7); i++);
    {
        total += i; // error: `i` is not declared
    }
    return total;
}
// advice: this `;` is the whole body of the loop
