#include "machine.h"

int main() {
    Machine *machine = new Espresso;
    machine->brew();
    delete machine;
}
