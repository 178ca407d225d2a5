static int helper(void); // warning: never defines it
static int unused(void);
int f(void) { return helper() + sizeof unused(); }
