int puts(const char *text);
int sales;

static int twice(int n) {
    return n + n;
}

int local(int n) {
    return twice(n);
}

int global(void) {
    return sales;
}

void greet(void) {
    puts("hello");
}
