#define SAUCERS 1
