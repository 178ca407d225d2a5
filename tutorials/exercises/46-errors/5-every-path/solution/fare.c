#include <stdio.h>

int zone_price(int zone) {
    int price = 0;
    switch (zone) {
    case 1:
        price = 2;
        return price;
    case 2:
        price = 3;
        return price;
    }
    return 5;
}

int fare(int zone, int age) {
    int extra = 0;
    if (age > 17)
        extra = 1;
    return zone_price(zone) + extra;
}

int main(void) {
    printf("%d\n", fare(1, 30) + fare(3, 9));
}
