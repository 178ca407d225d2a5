int brew(void);

int main(void) {
    return brew();
}
