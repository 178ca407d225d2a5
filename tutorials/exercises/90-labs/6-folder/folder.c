#include <stdio.h>

int main(void) {
    char line[256], name[64], op[64], left[64], right[64];
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, " %63s = %63s i32 %63[^,], %63s", name, op, left, right) == 4) {
            /* An instruction with two operands. */
        } else if (sscanf(line, " call @show(i32 %63[^)]", left) == 1) {
            puts(left);
        }
    }
    return 0;
}
