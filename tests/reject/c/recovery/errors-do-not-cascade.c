struct s { Missing m; int x; } s;   // error: `Missing` is not the name of a type
int f(void) {
    int n = -*absent + 1;           // error: `absent` is not declared
    return s.m.deeper[n](1) + sizeof s.m + (s.m ? 1 : 2);
}
