// flags: -Wmisleading-indentation
int work(void);
void run(int n) {
    while (n < 10); // warning: the whole body of the `while`
    {
        n++;
    }
    for (n = 0; n < 3; n++); // warning: the whole body of the `for`
        work();
    if (n); { work(); } // warning: the whole body of the `if`
    while (work());
    work();
    if (n)
        work();
        n++; // warning: indented like a part of the `if`
    if (n)
        work();
    else
        n--;
        n++; // warning: indented like a part of the `else`
    if (n)
    work();
    work();
#if 1
    if (n)
#endif
        work();
        work();
}
