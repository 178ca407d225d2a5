/* `extra` never points into `prices`. */
void raise_all(int *prices, int length, const int *extra) {
    int cents = *extra;
    for (int i = 0; i < length; i++)
        prices[i] += cents * cents;
}
