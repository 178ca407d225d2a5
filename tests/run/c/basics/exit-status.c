// status: 42
int main(void) { return 6 * 7; }
