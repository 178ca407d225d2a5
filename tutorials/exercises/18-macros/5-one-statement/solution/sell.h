#define SELL(n) do { stock -= (n); sold += (n); } while (0)
