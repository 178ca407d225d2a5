#include "text.h"
#include <stdio.h>

int main(void) {
    puts("version " TEXT(VERSION));
    return 0;
}
