/* `extra` never points into `prices`. */
void raise_all(int *prices, int length, const int *extra) {
    for (int i = 0; i < length; i++)
        prices[i] += *extra * *extra;
}
