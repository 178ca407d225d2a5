enum { dozen = 12 };

int dozens(int eggs) {
    return eggs / dozen;
}
