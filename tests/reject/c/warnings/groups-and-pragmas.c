// flags: -Wno-unused -Wall -Werror=div-by-zero -Wno-format
int printf(const char *, ...);
int work(int n) {
    int idle;
    printf("%s", n, n);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic warning "-Wunused-variable"
    int noticed; // warning: never used
    if (n = 1) n++;
#pragma GCC diagnostic pop
    if (n = 2) n++; // warning: assigns with `=`
    return n / 0; // error: divides by zero
}
