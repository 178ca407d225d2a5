void swap(int &a, int &b) {} // error: a reference, which C does not have
int add(int a; int b) { return a + b; } // error: expected `,` between parameters
int main { return 0; } // error: a function has parentheses
