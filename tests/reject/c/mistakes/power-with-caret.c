double area(double r) {
    return 3.14 * r ^ 2; // error: `^` cannot be applied to `double` and `int`
}
// advice: no power
