int grade(int mark) {
    if (mark > 70) return 1;
    else (mark > 50) { return 2; } // error: `else` takes no condition
    return 3;
}
// advice: `else if`
