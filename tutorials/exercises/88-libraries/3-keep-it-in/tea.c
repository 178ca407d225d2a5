#include "tea.h"

int price_of_tea(void) {
    return 200 - discount();
}
