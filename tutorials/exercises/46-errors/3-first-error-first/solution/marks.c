#include <stdio.h>

int main(void) {
    int marks[] = {48, 50, 73};
    int i, passed = 0, failed = 0;
    for (i = 0; i < 3; i++) {
        if (marks[i] >= 50)
            passed++;
        else
            failed++;
    }
    printf("%d\n", passed);
}
