int grind(void) {
    return 0;
}

int brew(void);

int main(void) {
    return brew();
}
