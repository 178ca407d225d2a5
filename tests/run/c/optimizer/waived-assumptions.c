#pragma GCC optimize("O2,wrapv")

__attribute__((noinline)) int has_room(int number) { return number + 1 > number; }

__attribute__((noinline, optimize(2, "-fno-strict-aliasing"))) int overwritten(int *number, float *same) {
    *number = 1;
    *same = 0;
    return *number;
}

int main(void) {
    int number;
    return has_room(__INT_MAX__) | overwritten(&number, (float *)&number) << 1;
}
