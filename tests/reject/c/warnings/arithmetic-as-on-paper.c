int scanf(const char *, ...);
double convert(int degrees, float *price) {
    double half = 1 / 2; // warning: drops the fraction: this is 0
    double ball = 4 / 3 * 3.14; // warning: drops the fraction: this is 1
    double exact = 6 / 3 + 1.0 / 2 + (double)(7 / 2);
    int byte = 2 ^ 8; // warning: no power
    int bits = (0x2 ^ 8) + (degrees ^ 2) + 7 / 2;
    scanf("%.2f", price); // warning: has a precision
    return 5 / 9 * (degrees - 32); // warning: drops the fraction
}
