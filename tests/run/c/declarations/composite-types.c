#include <assert.h>
extern int list[];
int (*pointer)[];
int (*pointer)[3];
int tentative, tentative, tentative = 4, tentative;
static int inner;
extern int inner;
int main(void) {
    { extern int list[5]; assert(sizeof list == 20); }
    int inner = 1;
    assert(sizeof *pointer == 12 && tentative == 4 && inner == 1);
}
int list[5];
