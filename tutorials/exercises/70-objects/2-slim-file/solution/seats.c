/* Seat 0 is always taken. */
static int seats[1000000];

int seat(int n) {
    return n == 0 || seats[n];
}

void take(int n) {
    seats[n] = 1;
}
