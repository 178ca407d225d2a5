// stdout: index pointer 6
extern "C" int printf(const char *, ...);
int numbers[] = {1, 2, 3};
int index() { printf("index "); return 1; }
int *pointer() { printf("pointer "); return numbers; }
constexpr int second(const int *all, int at) { return at[all]; }
constexpr int known[] = {4, 5};
static_assert(second(known, 1) == 5);

int which(double) { return 1; }
int which(_Complex double) { return 2; }

int main(int count, char **) {
    int variable[count + 1], total = index()[pointer()];
    for (int &element : variable) element = 2;
    for (int element : variable) total += element;
    printf("%d\n", total);
    return which(0) != 1;
}
