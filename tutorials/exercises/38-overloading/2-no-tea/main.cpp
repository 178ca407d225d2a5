#include "order.h"

int main() {
    order("tea");
    order(true);
}
