#include "drinks.h"

int price(enum drink drink) {
    switch (drink) {
    case ESPRESSO: return 200;
    case LATTE: return 350;
    case MOCHA: return 380;
    case TEA: return 180;
    case COCOA: return 300;
    case WATER: return 0;
    }
    return -1;
}
