#include <stdio.h>
int main(void) {
    char name[20];
    name = "Ada"; // error: `name` is an array, which can only be changed an element at
    puts(name);
}
// advice: `strcpy`
