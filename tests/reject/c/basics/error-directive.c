// warning below: mind the gap
#warning mind the gap
// error below: no way through
#error no way through
int unused;
