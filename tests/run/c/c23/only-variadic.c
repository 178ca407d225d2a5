// flags: -std=c23
#include <stdarg.h>
static int first(...) {
    va_list list;
    va_start(list);
    int n = va_arg(list, int);
    va_end(list);
    return n;
}
int main(void) { return first(7) - 7; }
