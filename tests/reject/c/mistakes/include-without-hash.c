include <stdio.h> // error: a directive begins with `#`
int main(void) { puts("hi"); } // warning: `puts` is called but not declared
// advice: insert `#`
