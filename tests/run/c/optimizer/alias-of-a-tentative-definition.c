// flags: -fcommon
int first;
extern int second __attribute__((alias("first")));

int main(void) {
    *(volatile int *)&second = 4;
    return *(volatile int *)&first; // status: 4
}
