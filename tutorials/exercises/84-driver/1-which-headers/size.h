#define LARGE 3
