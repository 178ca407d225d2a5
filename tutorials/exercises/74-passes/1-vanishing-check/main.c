#include <limits.h>
#include <stdio.h>

int has_room(int cents);

int main(void) {
    printf("%d %d %d\n", has_room(5), has_room(INT_MAX - 100), has_room(INT_MAX - 99));
}
