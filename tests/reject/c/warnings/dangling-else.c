// flags: -Wall
int choose(int a, int b) {
    if (a) // warning: the `else` below is not this `if`'s
        if (b) return 1;
    else return 2;
    if (a) { if (b) return 3; else return 4; }
    if (a) if (b) return 5; else return 6; else return 7;
}
