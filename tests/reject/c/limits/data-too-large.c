char zeros[1L << 32];
char ones[1L << 32] = {1}; // error: limit of 2 GiB
