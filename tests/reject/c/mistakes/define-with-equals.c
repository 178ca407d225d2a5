#define LIMIT = 100
int over(int n) {
    return n > LIMIT; // error: expected an expression before `=`
}
// advice: comes from a macro
