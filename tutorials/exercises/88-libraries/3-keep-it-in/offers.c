#include "tea.h"

int discount(void) {
    return 0;
}
