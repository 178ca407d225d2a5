#define SELL(n) { stock -= (n); sold += (n); }
