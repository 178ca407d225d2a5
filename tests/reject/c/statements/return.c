struct s { int x; } s;
void a(void) { return 1; } // warning: this value is lost
int b(void) { return; }    // warning: gives no value
int c(void) { return s; }  // error: `return` needs `int`
