// A call with no prototype may reach a variadic function, which needs to be told of the floating arguments.
// stdout: 2.5 66
// stdout: 1.5 -1 0
int print() __asm__("printf");

static void old_style(f, c, b) float f; signed char c; _Bool b; { print("%g %d %d\n", f, c, b); }

int main(void) {
    print("%g %d\n", 2.5f, (char)66);
    old_style(1.5f, 255, 0);
}
