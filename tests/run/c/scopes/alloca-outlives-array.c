#include <alloca.h>
#include <assert.h>
#include <string.h>

int main(void) {
    char *kept[3];
    for (int i = 0; i < 3; i++) {
        char array[100 + i];
        memset(array, 'x', sizeof array);
        kept[i] = memset(alloca(200), 'a' + i, 200);
    }
    for (int i = 0; i < 3; i++) assert(kept[i][0] == 'a' + i && kept[i][199] == 'a' + i);
}
