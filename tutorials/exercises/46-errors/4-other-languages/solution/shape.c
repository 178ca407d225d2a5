#include <stdio.h>
#include <string.h>

int main(void) {
    char name[20], answer = 'y';
    double radius = 2;
    strcpy(name, "circle");
    double area = 3 * radius * radius;
    printf("%s %.0f %s\n", name, area, answer == 'y' ? "yes" : "no");
}
