#include <assert.h>
int main(void) {
    int a = 1, b = 2, touched = 0;
    __asm__ volatile("" ::: "memory");
    __asm__("" : "+r"(a) : "g"(touched++));
    __asm__("" : "=r"(a), "=r"(b) : "1"(a), "0"(b));
    assert(a == 2 && b == 1 && touched == 1);
}
