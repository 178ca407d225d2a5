int command(const char *word) {
    switch (word) { // error: the value in a `switch` must be an integer, but this has
    case "quit": return 0;
    }
    return 1;
}
// advice: strcmp
