// An image may be longer than its type, or shorter than its object.
#include <assert.h>

struct list { int count; short items[]; } list = {3, {10, 20, 0}};
int neighbour = -1;
char exact[3] = "abc", roomy[8] = "abc";
int sparse[100000] = {[5] = 1};

int main(void) {
    assert(list.items[1] == 20 && list.items[2] == 0 && neighbour == -1);
    assert(exact[2] == 'c' && roomy[3] == 0 && roomy[7] == 0);
    assert(sparse[5] == 1 && sparse[99999] == 0);
}
