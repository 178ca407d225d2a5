#include <stdio.h>

int zone_price(int zone) {
    int price = 0;
    switch (zone) {
    case 1:
        price = 2;
    case 2:
        price = 3;
        return price;
    }
}

int fare(int zone, int age) {
    int extra;
    if (age > 17)
        extra = 1;
    return zone_price(zone) + extra;
}

int main(void) {
    printf("%d\n", fare(1, 30) + fare(3, 9));
}
