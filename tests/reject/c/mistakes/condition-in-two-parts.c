int is_digit(int n) {
    if (n >= 0) && (n <= 9) return 1; // error: the condition has ended before this `&&`
    while (n < 0) || (n > 9) n /= 2; // error: the condition has ended before this `||`
    return 0;
}
