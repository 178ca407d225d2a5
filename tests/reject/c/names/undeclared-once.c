int count(void) {
    int length = 1;
    return lenght + lenght; // error: `lenght` is not declared
}
int again(void) { return lenght * 2; }
