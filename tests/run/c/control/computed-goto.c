#include <assert.h>

static int run(const char *program) {
    static void *const operations[] = {&&stop, &&increment, &&twice};
    void *finish = &&done;
    int value = 0;
    goto *operations[*program++ - '0'];
increment:
    value++;
    goto *operations[*program++ - '0'];
twice:
    value *= 2;
    goto *operations[*program++ - '0'];
stop:
    goto *finish;
done:
    return value;
}

int main(void) { assert(run("112120") == 10); }
