// flags: _counter.c
int next(void);
static int count = 100;

int main(void) { return !(next() == 1 && next() == 2 && count == 100); }
