#include "urn.h"

int main() {
    Urn urn;
    return urn.litres;
}
