#include <stdio.h>

char buffer[16];

int fits(int used) {
    return used < sizeof buffer;
}

int main(void) {
    printf("%d %d %d\n", fits(-1), fits(15), fits(16));
    return 0;
}
