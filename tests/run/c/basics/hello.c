#include <stdio.h>

int main(void) {
    printf("hello, %s\n", "phases"); // stdout: hello, phases
}
