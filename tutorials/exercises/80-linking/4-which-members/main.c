int brew(void);
int froth(void);

int main(void) {
    return brew() + sizeof froth();
}
