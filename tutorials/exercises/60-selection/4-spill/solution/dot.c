int dot(int a, int b, int c, int d) {
    return a * a + b * b + c * c + d * d;
}
