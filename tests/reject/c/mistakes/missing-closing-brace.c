int larger(int a, int b) {
    if (a > b) {
        return a;
    return b;
}

int main(void) { // error: expected `}` before this function
    return larger(1, 2);
}
// advice: by the indentation
