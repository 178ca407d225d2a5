int add(int a, int b) { return a + b; }
int main(void) {
    int x = 1, y = 2;
    return add(int x, int y); // error: expected a value, but `int` is a type
}
// advice: just the values
