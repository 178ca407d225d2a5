int grade(int mark) {
    if (mark > 70) { return 1; }
    elif (mark > 50) { return 2; } // warning: `elif` is called but not declared // error: `elif` is no keyword
    return 3;
}
// advice: `else if`
