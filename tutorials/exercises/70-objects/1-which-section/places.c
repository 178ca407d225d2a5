int cups = 12;
int sales = 0;
const int tax = 20;
extern int stock;

int left(void) {
    return stock - cups;
}
