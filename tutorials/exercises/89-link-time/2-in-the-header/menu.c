#include "menu.h"

int price(char size) {
    return size == 'L' ? 350 : 200;
}
