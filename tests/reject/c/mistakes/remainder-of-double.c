int is_even(double x) {
    return x % 2 == 0; // error: `%` cannot be applied to `double` and `int`
}
// advice: `fmod
