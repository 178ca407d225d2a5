// flags: -fcommon _common.c
#include <assert.h>

int merged;
void set_merged(int value);

int main(void) {
    set_merged(6);
    assert(merged == 6);
}
