#include <stdio.h>
#include <string.h>

int main(void) {
    char name[20], answer = 'y';
    double radius = 2;
    name = "circle";
    double area = 3 * (radius ^ 2);
    printf("%s %.0f %s\n", name, area, answer == "y" ? "yes" : "no");
}
