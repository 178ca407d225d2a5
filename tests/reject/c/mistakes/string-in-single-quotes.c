#include <stdio.h>
int main(void) {
    printf('Hello, world\n'); // warning: this character constant is too long for its type // warning: argument 1 of `printf` needs `const char *`, but is given
}
// advice: double quotes
