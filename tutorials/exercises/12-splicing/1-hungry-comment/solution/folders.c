#include <stdio.h>

int main(void) {
    int folders = 0;
    folders++; // the home folder
    folders++; // the root of the disk, "C:\"
    folders++; // the recycle bin
    printf("%d\n", folders);
    return 0;
}
