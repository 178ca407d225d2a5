#define LEAST 5
#define IS_ODD_ONE(n) ((n) == 1 || 2)
enum day { MONDAY, FRIDAY = 4, SUNDAY = 6 };
int test(int n, char answer, enum day day, const char *text, volatile int changing) {
    if (answer == 'y' || 'Y') return 1; // warning: compared with nothing
    if (day == FRIDAY || SUNDAY) return 1; // warning: compared with nothing
    if (n != 3 && 4) return 1; // warning: compared with nothing
    if (n == 3 || 1 || (n == 4 || LEAST) || (n != 5 && "why") || IS_ODD_ONE(n)) return 1;
    if (n != 1 || n != 2) return 2; // warning: true for every value of `n`
    if ((n < 0) && (n > 100)) return 2; // warning: false for every value of `n`
    if (n >= 1 || n <= 9) return 2; // warning: true for every value of `n`
    if ((n >= 5 && n <= 5) || (n < 5 || n > 5) || (n < LEAST && n > 9) || (changing == 1 && changing == 2)) return 2;
    if (LEAST <= n <= 100) return 3; // warning: gives 0 or 1
    if (text == "yes") return 4; // warning: addresses of two strings
    return "yes" == 0;
}
// advice: `LEAST <= n && n <= 100`
// advice: `strcmp(text, "yes") == 0`
