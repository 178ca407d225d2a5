char zeros[1L << 32];
char first[3L << 29] = {1};
char second[3L << 29] = {1}; // error: limit of 2 GiB
