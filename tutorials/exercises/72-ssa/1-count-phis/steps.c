int steps(int cents, int goal) {
    int days = 0;
    int rate = 3;
    while (cents < goal) {
        int interest = cents * rate / 100;
        cents += interest + 1;
        days++;
    }
    return days;
}
