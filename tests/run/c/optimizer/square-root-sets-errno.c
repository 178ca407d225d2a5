// flags: -lm
#include <assert.h>
#include <errno.h>
#include <math.h>

volatile double positive = 6.25, negative = -1;

int main(void) {
    errno = 0;
    assert(sqrt(positive) == 2.5 && errno == 0);
    assert(isnan(sqrt(negative)) && errno == EDOM);
}
