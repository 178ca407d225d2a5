// flags: -Wshadow -Wvla -Wfloat-equal -Wmain -Wsequence-point
#define SWAP(a, b) do { int n = a; a = b; b = n; } while (0)
char *strcpy(char *, const char *);
int printf(const char *, ...);
int total;
int count(void) { static int mean; return mean; }
int sum(int n, double mean) {
    int total = 0, later = 0; // warning: this `total` hides another
    for (int i = 0; i < n; i++) {
        int n = i; // warning: this `n` hides another
        for (int i = 0; i < n; i++) total++; // warning: this `i` hides another
    }
    for (int i = 0; i < n; i++) SWAP(total, later);
    int marks[n], fixed[3]; // warning: the length of `marks`
    n = n++; // warning: changes the variable twice
    return mean == 0.1 || mean < 0; // warning: seldom just equal
}
int later;
void main(void) { // warning: does not return `int`
    char name[5];
    strcpy(name, "Alice"); // warning: needs 6 bytes, but the array has 5
    strcpy(name, "Alic");
    printf("%s", name[0]); // warning: needs `char *`
}
// advice: `%c`
