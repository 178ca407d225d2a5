double half(void) { return average(1, 0); } // warning: called but not declared
double average(int a, int b) { return (a + b) / 2.0; } // error: conflicts with its earlier declaration
// advice: it is declared only later
// advice: copy this head
