/* Seat 0 is always taken. */
static int seats[1000000] = {1};

int seat(int n) {
    return seats[n];
}

void take(int n) {
    seats[n] = 1;
}
