#include <stdio.h>

int main(void) {
    int prices[] = {350, 350, 200};
    int total = 0;
    for (int i = 0; i < 3; i++) {
        int before = total;
        int total = before + prices[i];
        printf("%d ", total);
    }
    printf("= %d\n", total);
    return 0;
}
