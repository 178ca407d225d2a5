int printf(const char *, ...);
void show(int n) {
    printf("%d" n); // error: expected `,` between arguments
    printf("say "no" twice"); // error: ends at its second
}
