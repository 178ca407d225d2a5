// flags: -Wextra -Wunreachable-code
int steps(int n) {
    switch (n) {
    case 0:
    case 1:
        n++;
    case 2: // warning: falls through
        n++;
        __attribute__((fallthrough));
    case 3:
        n++; /* fall through */
    case 4:
        return n;
        n--; // warning: can never run
    case 5:
        n++;
    default:
        break;
    }
    return n;
}
