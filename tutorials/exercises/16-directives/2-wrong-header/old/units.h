#define UNIT "cents"
