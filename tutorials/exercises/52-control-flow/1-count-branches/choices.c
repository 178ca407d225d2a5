void act(void);

void both(int a, int b) {
    if (a > 0 && b > 0)
        act();
}

void bitwise(int a, int b) {
    if ((a > 0) & (b > 0))
        act();
}

void loop(int n, int a) {
    while (n-- || !a)
        if (a)
            act();
}
