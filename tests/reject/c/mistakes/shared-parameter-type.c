double mean(double a, b) { // error: this is not a type, and each parameter needs its own
    return (a + b) / 2;
}
// advice: (int a, int b)
